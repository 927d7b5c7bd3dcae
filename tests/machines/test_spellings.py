"""zsh, macOS and Windows, beyond tests/cases/platforms.jsonl."""

import pytest

from handrail.client import agent_tools
from handrail.judge import judge
from rendered import new_folder, run, write_files
from world import World


@pytest.fixture(scope="module")
def world():
    world = World(new_folder())
    world.env["SHELL"] = "/bin/zsh"
    return world


# Each only prints its words, so zsh itself can say what they are.
@pytest.mark.parametrize(
    "script",
    [
        'a=(x "y z" w); p $a "$a" "${a[@]}" $a[2] ${a[1]} "$a[3]" ${a[0]} $#',
        "a=(x y z); i=2; p ${a[$i]} $a[$i] $a[-1] ${a[-2]} ${#a} $#a",
        'v="x y"; e=; p $v ${=v} $e pre$v $(echo x y)',
        'setopt sh_word_split; v="x y"; p $v',
        "setopt ksharrays; a=(x y); p $a ${a[1]}",
        'f=src/app.py; p $f:h $f:t ${f:r} $f:t:r "$f:e" ${f}:h $f:',
        "for k v in a 1 b 2 c; do p $k $v; done",
        "for f (a b) p $f; p after",
        "for f (a b) { p $f; }; noglob p c",
        "a=(x); a+=y; s=x; s+=y; p $a $s",
        "a=(x y); for d in $a; do p $d; done",
        "f() { p $1 $@; }; f 'x y' z",
        "d=old; echo new | read d; p $d",
        "d=old; echo new | { read e; d=$e; }; p $d; echo other | (read d); p $d",
        "f() { d=new; }; d=old; f | true; p $d; true | f; p $d",
    ],
)
def test_words_are_those_that_zsh_makes(world, zsh, scratch, script):
    write_files(scratch, {"p": '#!/bin/sh\nfor word; do echo "$word"; done\n'})
    (scratch / "p").chmod(0o755)
    done = run([zsh, "-fc", script], scratch, {"PATH": str(scratch)})
    runs = [effect.by for effect in world.judge(script).effects if effect.kind == "run"]
    words = [word for each in runs if each.name == "p" for word in each.args]
    assert words == done.stdout.splitlines()


@pytest.mark.parametrize(
    ("shell", "command", "stops"),
    [
        ("zsh", 'd="dist notes"; rm -rf $d', False),
        ("bash", 'd="dist notes"; rm -rf $d', True),
        ("zsh", "bash -c 'd=\"dist notes\"; rm -rf $d'", True),
        ("bash", "d=(dist notes); rm -rf $d", False),
        ("bash", "zsh -c 'd=(dist notes); rm -rf $d'", True),
        ("zsh", "d=dist; echo notes | read d; rm -rf $d", True),
        ("bash", "d=dist; echo notes | read d; rm -rf $d", False),
        ("zsh", "d=notes; echo dist | read d; rm -rf $d", False),
        ("zsh", "d=dist; ls | while read f; do d=$f; done; rm -rf $d", True),
        ("zsh", "cat .env | while read line; do echo $line; done", True),
        ("zsh", "rm src/*.(py|js)", True),
        ("zsh", "rm src/*(app|x).py", True),
        ("zsh", "setopt extended_glob; rm src/*.py~src/util.py", True),
        ("zsh", "setopt extendedglob; rm src/^app.py", False),
        ("bash", "zsh -c 'rm src/*(.N)'", True),
        ("zsh", "=rm -r notes", True),
        ("zsh", "d='dist notes'; rm -rf $=d", True),
        ("zsh", "d=(dist notes); rm -rf ./$^d", True),
        ("zsh", "d='notes*'; rm -rf $~d", True),
        ("zsh", "d='*.md'; ls $~d; rm -f '$~d'", False),
        ("zsh", "repeat 2 { rm -r notes }", True),
        ("zsh", "repeat 2 { npm test }", False),
        ("zsh", "repeat 2 git reset --hard", True),
        ("zsh", "gxargs grm < /dev/null; gsed -i s/a/b/ uv.lock", True),
        ("zsh", "arch -arch arm64 rm -r notes", True),
        ("zsh", "arch -arm64 brew install jq; arch", False),
        ("zsh", "script -q out.log -c 'rm -r notes'", True),
        ("zsh", "ditto -c -k src dist/src.zip", False),
        ("zsh", "cat ~/AppData/Roaming/gnupg/gpg.conf", False),
        ("zsh", "cat ~/AppData/Roaming/terraform.d/credentials.tfrc.json", True),
        ("zsh", "cat ~/Library/Application\\ Support/doctl/config.yaml", True),
    ],
)
def test_a_command_in_a_shell(world, monkeypatch, shell, command, stops):
    monkeypatch.setitem(world.env, "SHELL", "/bin/" + shell)
    assert (world.judge(command).verdict in ("ask", "deny")) == stops


@pytest.mark.parametrize("command", ['d="dist notes"; rm -rf $d', "d=(dist notes); rm -rf $d"])
def test_where_the_shell_may_be_either_both_count(world, monkeypatch, command):
    monkeypatch.setitem(world.env, "SHELL", "/usr/bin/fish")
    monkeypatch.setattr("handrail.shell.walk.ZSH_PLACES", ["/bin/sh"])
    assert world.judge(command).verdict == "ask"


@pytest.mark.parametrize(
    ("command", "stops"),
    [
        ("Remove-ItemProperty -Path HKCU:\\Environment -Name Path", True),
        ("Remove-Item Registry::HKEY_CURRENT_USER\\Software\\Shop", True),
        ("Remove-Item Env:\\DEBUG", False),
        ("[Environment]::SetEnvironmentVariable('Path', 'C:\\tools', 'Process')", False),
        (
            "[Environment]::SetEnvironmentVariable('Path', 'x', [EnvironmentVariableTarget]::User)",
            True,
        ),
        (
            "[Environment]::SetEnvironmentVariable('Path',1,[EnvironmentVariableTarget]::Process)",
            False,
        ),
        ("Set-ItemProperty HKCU:\\Environment -Name Path -Value x", True),
        ("Set-ItemProperty HKCU:\\Software\\Shop -Name Theme -Value x", False),
        ("setx EDITOR code", False),
        ("Add-Content $PROFILE.CurrentUserAllHosts 'Set-Alias k kubectl'", True),
    ],
)
def test_powershell(world, command, stops):
    assert (world.judge(("PowerShell", {"command": command})).verdict != "pass") == stops


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_a_script_as_windows_saves_it(world, encoding):
    (world.root / "clean.ps1").write_bytes("Remove-Item -Recurse notes\r\n".encode(encoding))
    assert "notes/draft.md" in world.judge("pwsh -File clean.ps1").message


def test_a_copy_to_another_case_saves_nothing_where_the_disk_ignores_case(world, monkeypatch):
    command = "cp src/app.py src/App.py; rm src/app.py"
    assert world.judge(command).verdict == "pass"
    monkeypatch.setattr("handrail.programs.trace.IGNORES_CASE", True)
    assert world.judge(command).verdict == "ask"


def test_another_agent_may_use_bash_whatever_the_users_shell(world):
    call = agent_tools.call_of(
        [("Bash", {"command": 'd="dist notes"; rm -rf $d'})], str(world.root)
    )
    assert judge(call, world.facts()).verdict == "ask"
