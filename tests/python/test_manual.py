import doctest
import itertools
import re
import runpy
import textwrap
from pathlib import Path

import gnomon
import numpy as np
import pytest


def test_the_snippets_of_the_manual_print_what_it_says():
    blocks = re.findall(r"```pycon\n(.*?)```", Path("docs/python.md").read_text(), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert failed == 0 and attempted > 20


def test_the_snippets_on_differentiation_give_the_right_gradients(tmp_path):
    page = Path("docs/differentiation.md").read_text()
    mapped, ruled, segmented = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    source = tmp_path / "snippets.py"
    source.write_text(
        f"import numpy as np\nfrom gnomon import *\n{mapped}\n{ruled}\nstep = np.sin\n"
        f"def rollout(state, root):\n{textwrap.indent(segmented, '    ')}    return state\n"
    )
    snippets = runpy.run_path(str(source))
    xs = np.arange(6.0).reshape(3, 2)
    each = snippets["per_example_gradients"]({"w": np.zeros(2), "b": 1.0}, xs, np.zeros(3))
    np.testing.assert_array_equal(each["w"], 2 * xs)
    clip = snippets["clip_gradient"]
    assert gnomon.grad(lambda x: 5 * clip(x))(2.0) == 1
    states = list(itertools.accumulate(range(8), lambda x, _: np.sin(x), initial=1.0))
    assert gnomon.grad(snippets["rollout"])(1.0, 3) == pytest.approx(np.prod(np.cos(states)))
