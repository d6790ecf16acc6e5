"""A folder of small files, and commands run in it."""

import csv
import shlex
from pathlib import Path

from click.testing import CliRunner

from pcatheory.cli import main

FILES = {
    "data.csv": "name,x,y,w\na,1,2,1\nb,3,5,2\nc,4,4,0\nd,0,1,3\n",
    "other.csv": "w,extra,id,y,x\n3,9,p,2,1\n2,7,q,0,-4\n",
    "bare.csv": "1,2,3\n-4,0,2\n",
    "short.csv": "x,y\n1,2\n-4,0\n",
    "s.csv": ",x,y\nx,5,2\ny,2,2\n",
    "g.csv": "2,1\n1,2\n",
    "w.txt": "1\n2\n0\n3\n",
    "ray.csv": "x,t\n1,1\n-1,-1\n",
    "row.csv": "x,y\n1,2\n",
    "vast.csv": "x,y\n1e200,2\n0,1\n",
    "old.csv": "left alone\n",
}


def run(words, code=0, **options):
    result = CliRunner().invoke(main, shlex.split(words), catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def folder():
    return {path.name: path.read_text(encoding="utf-8") for path in Path().iterdir()}


def cells(name):
    with open(name, encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))
