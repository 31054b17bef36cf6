from pathlib import Path

from editors.file_kinds import FILES
from editors.iree_log import TWICE, iree_log
from lit_project import lit_project
from support import require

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


WAITING = """
local function wait(condition) assert(vim.wait(60000, condition), vim.fn.execute('messages')) end
local function text(buffer) return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), '\\n') end
wait(function() return require('mlir_ls').client() and require('mlir_ls').client().initialized end)
"""


def with_compiler():
    settings = f"{{ ['mlir-ls'] = {{ compiler = '{require('mlir-opt-22')}' }} }}"
    return f"""{WAITING}
    require('mlir_ls').client().settings = {settings}
    require('mlir_ls').client():notify('workspace/didChangeConfiguration', {{ settings = {settings} }})
    """


def test_the_pass_that_makes_an_op_is_found_in_a_log(nvim, tmp_path):
    (tmp_path / "iree.log").write_text(iree_log())
    lua = f"""{WAITING}
    vim.cmd('MlirFind vector.contract')
    wait(function() return vim.wo.diff and #vim.api.nvim_tabpage_list_wins(0) == 2 end)
    local name, sides = vim.fn.bufname(), vim.tbl_map(text, vim.fn.tabpagebuflist())
    vim.cmd('MlirNext')
    wait(function() return vim.fn.bufname() ~= name end)
    vim.cmd('tabclose | MlirFoldUnchanged')
    wait(function() return vim.fn.foldclosed(vim.fn.search('IR Dump After.*cse', 'n')) > 0 end)
    return {{ name, sides[1], sides[2], #vim.diagnostic.get(0) }}
    """
    name, before, after, diagnostics = nvim(tmp_path / "iree.log", lua)
    assert "generic-vectorization" in name and "vector.contract" in after and "vector.contract" not in before
    assert diagnostics == 0


def test_passes_run_on_a_file(nvim, tmp_path):
    (tmp_path / "a.mlir").write_text(TWICE)
    lua = f"""{with_compiler()}
    vim.cmd('MlirRun --cse')
    wait(function() return vim.fn.bufname():find('a.log') end)
    return {{ vim.bo.filetype, text() }}
    """
    filetype, log = nvim(tmp_path / "a.mlir", lua)
    assert filetype == "mlir" and log.partition("IR Dump After CSE")[2].count("arith.addi") == 1


def test_a_test_is_run_and_its_checks_updated(nvim, tmp_path):
    lua = f"""{with_compiler()}
    local said = {{}}
    vim.notify = function(message) table.insert(said, message) end
    vim.lsp.handlers['window/showMessageRequest'] = function(_, question) return question.actions[1] end
    vim.cmd('MlirTest')
    wait(function() return #said == 1 and #vim.diagnostic.get(0) == 1 end)
    local line = vim.diagnostic.get(0)[1].lnum
    vim.cmd('MlirUpdateChecks')
    wait(function() return #said == 2 end)
    vim.cmd('MlirTest')
    wait(function() return #said == 3 and require('mlir_ls').status() == 'MLIR 22' end)
    return {{ line, said }}
    """
    assert nvim(lit_project(tmp_path), lua) == [2, ["The test failed", "The checks were updated", "The test passed"]]
