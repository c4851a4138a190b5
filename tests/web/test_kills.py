import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "kills.py"


def test_killing_the_server_under_load_loses_no_acknowledged_order(tmp_path):
    done = subprocess.run([sys.executable, SCRIPT, "2"], cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "and none lost" in done.stdout
    assert "Traceback" not in done.stderr
