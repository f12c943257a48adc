"""The C library through ctypes. lib/bindgen writes constants, enums, functions and structs."""
