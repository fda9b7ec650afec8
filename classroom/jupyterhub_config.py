"""JupyterHub for one class on one Linux machine. docs/hub.md has the steps."""

import shlex
import sys
from pathlib import Path

# Passwords must not cross a network in the clear, so only this machine is served until HTTPS is on.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# A student logs in with a Unix account and its password, and must belong to this group.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"students"}

# This runs as the student at each start. It adds missing lessons and never replaces a file, and
# the umask keeps their work from other accounts.
programs = shlex.quote(str(Path(sys.executable).parent))
start = f"""
umask 077
{programs}/linreg-course ~/my-course --copy-only && exec {programs}/jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["/bin/sh", "-c", start, "sh"]
c.Spawner.notebook_dir = "~/my-course"
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.http_timeout = 120  # a whole class logs in within the same minute
c.Spawner.environment = {"OMP_NUM_THREADS": "1"}  # one student's fit must not take every core
c.Spawner.args = [
    # Without this, any account on the machine could listen to a kernel's output.
    "--MappingKernelManager.transport_encryption=required",
    # Each lesson opened has its own kernel. Free it when its tab is closed and 30 minutes pass.
    "--MappingKernelManager.cull_idle_timeout=1800",
]
