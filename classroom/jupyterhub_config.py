"""JupyterHub for one class on one Linux machine. docs/hub.md has the steps."""

import shlex
import sys
from pathlib import Path

# Passwords must not cross a network in the clear, so only this machine is served until HTTPS is on.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# A student logs in with a Unix account and its password, and must belong to this group.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"students"}

# Every server shares the hub's address, so a student who could change theirs could serve a page
# that acts as whoever opens it. Settings, extensions and packages come from this environment only.
settings = Path(sys.prefix, "etc/jupyter")
(settings / "migrated").touch()  # or a student's server would try to write this, and stop
c.Spawner.disable_user_config = True
c.Spawner.environment = {
    "JUPYTER_CONFIG_DIR": str(settings),  # even if ~/.jupyter links out of the home
    "PYTHONNOUSERSITE": "1",
    "OMP_NUM_THREADS": "1",  # one student's fit must not take every core
}

# For each kernel, and each other process. A cell that wants more stops with a MemoryError.
c.Spawner.mem_limit = "3G"

# This runs as the student at each start, and reads no shell profile. It adds missing lessons and
# never replaces a file, and the umask keeps their work from other accounts. JupyterHub passes on
# MEM_LIMIT but does not enforce it, so prlimit does. A student's theme and open tabs stay theirs.
programs = shlex.quote(str(Path(sys.executable).parent))
start = f"""
umask 077
export JUPYTERLAB_SETTINGS_DIR="$HOME/.jupyter/lab/user-settings"
export JUPYTERLAB_WORKSPACES_DIR="$HOME/.jupyter/lab/workspaces"
{programs}/linreg-course ~/my-course --copy-only &&
exec /usr/bin/prlimit --data="$MEM_LIMIT" --nproc=1024 {programs}/jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["/bin/sh", "-c", start, "sh"]
c.Spawner.notebook_dir = "~/my-course"
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.http_timeout = 120  # a whole class logs in within the same minute
c.Spawner.args = [
    f"--LabApp.labextensions_path={sys.prefix}/share/jupyter/labextensions",
    # Without this, any account on the machine could listen to a kernel's output.
    "--MappingKernelManager.transport_encryption=required",
    # Each lesson opened has its own kernel. Free it when its tab is closed and 30 minutes pass.
    "--MappingKernelManager.cull_idle_timeout=1800",
]
