"""What every game shares. Only `jit`, and the modules that use it, import Numba."""
