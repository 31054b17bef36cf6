from pathlib import Path

from editors.file_kinds import FILES

EXAMPLE = Path(__file__).parents[2] / "examples/matmul.mlir"
HEALTH = """
vim.cmd.checkhealth('mlir_ls')
vim.wait(30000, function() return vim.bo.filetype == 'checkhealth' end)
return vim.fn.join(vim.fn.getline(1, '$'))
"""


def test_main_job(nvim):
    nvim(EXAMPLE, Path(__file__).with_name("main_job.lua").read_text())


def test_tablegen_is_served(nvim, tmp_path):
    (tmp_path / "Ops.td").write_text("class Base;\ndef Broken : {\n")
    lua = """
    vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end)
    return { vim.diagnostic.get(0)[1].lnum, vim.bo.commentstring }
    """
    assert nvim(tmp_path / "Ops.td", lua) == [1, "// %s"]


def test_a_file_is_mlir_by_its_extension_or_its_content(nvim, tmp_path):
    for number, (extension, text, _) in enumerate(FILES):
        (tmp_path / f"{number:02}{extension}").write_text(text)
    lua = f"""
    vim.lsp.enable('mlir_ls', false)
    return vim.tbl_map(function(file)
      vim.cmd.edit(file)
      return vim.bo.filetype == 'mlir'
    end, vim.fn.glob('{tmp_path}/*', true, true))
    """
    assert nvim(tmp_path / "none.txt", lua) == [is_mlir for *_, is_mlir in FILES]


def test_a_shared_extension_is_left_to_its_owner(nvim, tmp_path):
    (tmp_path / "chip.fir").write_text("circuit Chip :\n")
    (tmp_path / "amp.cir").write_text("* Amplifier\n")
    lua = f"""
    vim.filetype.add({{ extension = {{ fir = 'theirs', cir = 'spice' }} }})
    return vim.tbl_map(function(name)
      vim.cmd.edit('{tmp_path}/' .. name)
      return vim.bo.filetype
    end, {{ 'chip.fir', 'amp.cir', 'new.cir' }})
    """
    assert nvim(tmp_path / "none.txt", lua) == ["theirs", "spice", "spice"]


def test_indentation_is_restored(nvim):
    lua = "vim.cmd('%left') vim.cmd('normal! gg=G') return vim.fn.getline(1, '$')"
    assert nvim(EXAMPLE, lua) == EXAMPLE.read_text().splitlines()


def test_only_a_big_file_goes_without_semantic_tokens(nvim, tmp_path):
    (tmp_path / "big.mlir").write_text("// A line.\n" * 20001)
    lua = "return { vim.lsp.semantic_tokens.is_enabled({ bufnr = 0 }) }"
    assert nvim(tmp_path / "big.mlir", lua) == [False]
    assert nvim(EXAMPLE, lua) == [True]


def test_health(nvim):
    report = nvim(EXAMPLE, HEALTH)
    assert "OK mlir-ls " in report
    assert "ERROR" not in report


def test_health_names_what_is_missing(nvim):
    config = (
        "vim.lsp.config('mlir_ls', { cmd = { 'no-server' }, settings = { ['mlir-ls'] = { compiler = 'no-opt' } } })"
    )
    report = nvim(EXAMPLE, config + HEALTH)
    assert "`no-server` is not found" in report
    assert "`no-opt` is not found" in report
