"""Run C++ that throws in programs built with -fno-exceptions -fno-rtti. The Python API is `dethrow.api`."""

__version__ = "0.1.0"
