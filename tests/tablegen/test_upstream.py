import json
import subprocess
from pathlib import Path

from mlir_ls.ods.generate import root_files
from mlir_ls.tablegen.checks import field_problems
from mlir_ls.tablegen.reader import Reader
from support import require
from tablegen.judge import assert_same, tblgen


def test_every_upstream_root_has_the_records_of_llvm_tblgen():
    include_dir = Path(subprocess.check_output([require("llvm-config-22"), "--includedir"], text=True).strip())
    reader, roots = Reader(), root_files(include_dir)
    assert len(roots) > 100
    for root in roots:
        reading = reader.read(root, [include_dir])
        assert reading.problems + field_problems(reading, reading.files[0]) == []
        assert_same(reading, json.loads(tblgen(root, include_dir, root.parent).stdout))
