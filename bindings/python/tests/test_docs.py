import doctest
import pydoc
import re

import sapper


def test_the_docstrings_examples():
    for module in (sapper, sapper._layer, sapper._steps, sapper._stacks):
        result = doctest.testmod(module, extraglobs=vars(sapper))
        assert (result.attempted > 0, result.failed) == (True, 0)


def test_help_lists_every_public_method():
    text = pydoc.render_doc(sapper, renderer=pydoc.plaintext)
    for kind in (sapper.Map, sapper.Finder, sapper.Field, sapper.Route, sapper.Layer, sapper.StepLayer, sapper.Crowd):
        assert [name for name in vars(kind) if name[0] != "_" and f"  {name}" not in text] == []


def test_help_has_no_long_line():
    text = pydoc.render_doc(sapper, renderer=pydoc.plaintext)
    assert [line for line in text.partition("\nDATA\n")[0].splitlines() if len(line) > 130] == []
    assert "shortest(self,start,goal,budget=None," in re.sub(r"[\s|]", "", text)


def test_the_guide_runs_and_prints_what_it_says(repository, run_script):
    source = "\n".join(re.findall(r"```python\n(.*?)```", (repository / "docs/python.md").read_text(), re.DOTALL))
    promised = re.findall(r"print\(.*\)  # (.*)", source)
    assert promised
    assert run_script(source).splitlines() == promised
