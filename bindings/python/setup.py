"""The wheel holds native libraries but no extension module, so it suits one platform and any Python 3."""

import sysconfig

from setuptools import setup

setup(options={"bdist_wheel": {"plat_name": sysconfig.get_platform()}})
