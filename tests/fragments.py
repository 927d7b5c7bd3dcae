"""Pieces of each language, which the fuzzer and the property tests splice into odd inputs."""

from __future__ import annotations


def _pieces(spaced: str) -> list[str]:
    """Each piece alone and with a space after it, and the kinds of white space."""
    pieces = spaced.split()
    return [*pieces, *(piece + " " for piece in pieces), " ", "\t", "\n", "\r\n", "\0", "é"]


FRAGMENTS = {
    "bash": _pieces(r"""
        a x=1 x=( x[1]= export if then elif else fi for in do done while case esac function f()
        time coproc ! { } ( ) (( )) [[ ]] =~ ; ;; & && | |& || < > >> 2>&1 &> <<E <<-E <<'E' <<< E
        <( >( $( $(( $[ ${ ${# ${x:- ${x/ ${x[ ] $x $@ $' $" ' " ` \ \x \u \U \c \0 # * @( ~
    """),
    "powershell": _pieces(r"""
        Remove-Item Get-ChildItem Get-Content Set-Content Copy-Item Move-Item Rename-Item New-Item
        Select-String Where-Object ForEach-Object Invoke-WebRequest iex Stop-Process Get-Process
        Start-Process Join-Path Test-Path cd robocopy git del rd copy ren set findstr echo call
        -Recurse -Path -Filter -Force -WhatIf -Name -Value -Confirm:$false -ArgumentList /s /q /MIR
        if else foreach for in do try catch function param exist not == = += $x $_ $env:TEMP $null
        ${ $( @( @{ @' '@ @" "@ ( ) { } [ ] [IO.File]::Delete( .DownloadString( .FullName :: . ,
        ; | & && || > >> 2>&1 < ' " ` ^ % %x% %%f %~dp0 # <# #> a C:\a\* env: ~ -eq 1
    """),
    "sql": _pieces(r"""
        DROP TABLE DATABASE INDEX IF EXISTS ALTER COLUMN TRUNCATE DELETE FROM UPDATE SET WHERE OR
        AND TRUE 1=1 CREATE TEMP FUNCTION TRIGGER AS WITH DO BEGIN END ROLLBACK COMMIT EXPLAIN
        ANALYZE SELECT GO ON JOIN t , . ; ( ) ' E' " ` [ ] $$ $a$ -- /* */ # \ \c =
    """),
    "yaml": _pieces(r"""
        a a: - ? : , [ ] { } ' " \ \u \x \U # | |- |+ > >- |2 --- ... & * ! % @ ~ <<
    """),
}
