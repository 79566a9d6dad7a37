"""stand_ins.py NM ARCHIVE OUTPUT: defines the outside libraries' functions, to stop if called.

The scenes read no file that needs them. Any other missing name still fails the link.
"""

import re
import subprocess
import sys
from pathlib import Path

OUTSIDE = re.compile(r"U ((?:ZSTD_|cJSON_|XML_|sf_|stbi_|inflate|crc32|_ZN?\d+rc)\w*)$", re.M)

nm, archive, output = sys.argv[1:]
names = sorted(set(OUTSIDE.findall(subprocess.check_output([nm, "-u", archive], text=True))))
Path(output).write_text(
    "#include <stdio.h>\n#include <stdlib.h>\n"
    + "".join(f'void {name}(void) {{ puts("called {name}"); exit(3); }}\n' for name in names)
)
