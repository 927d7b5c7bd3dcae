"""Folders that are special on any machine."""

from __future__ import annotations

from ..base.paths import inside
from .disk import Facts

SYSTEM = """
    /etc /usr /bin /sbin /lib /lib32 /lib64 /boot /sys /proc /var/lib /var/spool /system /library
    /applications /windows /programdata /opt/homebrew
""".split()
SYSTEM += ["/program files", "/program files (x86)"]
VITAL = {*SYSTEM, *"/ /home /users /root /var /opt /dev /mnt /srv /volumes".split()}
VITAL |= {"/usr/bin", "/usr/lib", "/usr/local", "/usr/share", "/windows/system32"}


def _on_its_disk(path: str) -> str:
    """In lower case and without the drive, however Windows, Git Bash, WSL or macOS spells that."""
    parts = path.lower().removeprefix("/private").split("/")
    if not parts[0]:
        del parts[0]
    if len(parts) > 1 and parts[0] == "mnt" and len(parts[1]) == 1:
        del parts[0]
    if parts and len(parts[0].rstrip(":")) == 1 and parts[0][0].isalpha():
        del parts[0]
    return "/" + "/".join(parts)


def is_system(path: str) -> bool:
    return (_on_its_disk(path) + "/").startswith(tuple(folder + "/" for folder in SYSTEM))


def is_vital(path: str, facts: Facts, remote: str = "") -> bool:
    """A disk's root, a system or home folder, the project or its history, or what holds one."""
    plain = _on_its_disk(path)
    if plain in VITAL or plain.rpartition("/")[0] in ("/home", "/users"):
        return True
    root, repository = facts.config.root, facts.repository(facts.config.root)
    ours = [facts.config.home, root, repository.shared if repository else root]
    return not remote and any(inside(folder, path) for folder in ours)
