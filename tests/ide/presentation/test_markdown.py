import pytest

from mlir_ls.ide.presentation.markdown import code, code_block, description, escaped, plain

TEXTS = ["a_b * <c> [d](e) ~f~ &amp;", "# no heading", r"\_ \\", "`a` ``` b", "**`a`**"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("marked_up", [escaped, code, code_block])
def test_the_plain_form_is_the_users_text(marked_up, text):
    assert plain(marked_up(text)) == text


def test_markup_in_a_summary_is_escaped():
    assert escaped("# ~a~ [b](c)") == r"\# \~a\~ \[b\](c)"


@pytest.mark.parametrize("image", ["![a](b.png)", "!![a](b.png)"])
def test_a_description_shows_no_image(image):
    assert description(f"*See* {image}") == "*See* [a](b.png)"
