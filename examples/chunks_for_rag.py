"""Resolve a whole document once, then cut it any way you like: each chunk names who it is about."""

import re
from pathlib import Path

import vietcoref

text = Path(__file__).with_name("tin.txt").read_text("utf-8")
rewritten = vietcoref.load().rewrite(text)

for sentence in re.finditer(r"\S[^.]*\.", text):  # any splitter that gives offsets will do
    chunk = rewritten.excerpt(sentence.start(), sentence.end())
    print(chunk.text, [entity.name for entity in chunk.entities if entity.name])
