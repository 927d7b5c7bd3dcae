"""The walk through a command as the shell would run it, down every path, running nothing."""
