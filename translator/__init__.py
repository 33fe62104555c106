"""Run C++ that throws in programs built with -fno-exceptions -fno-rtti."""
