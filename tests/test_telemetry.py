import os
import subprocess
import sys


def test_onnx_runtime_keeps_no_device_id_or_events(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    program = "import vietcoref; vietcoref.load().resolve('Lan')"
    subprocess.run([sys.executable, "-c", program], env=environment | {"HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.rglob("*")) == []
