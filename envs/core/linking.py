"""Optimising and assembling each entry point once, as a whole program.

Left alone, Numba does both for every kernel, and again inside each of its callers. That nearly
doubles the wait, and keeps LLVM from changing how kernels call each other. This reaches into
Numba's insides, so pyproject.toml allows only the version that it was tested with.
"""

from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class KernelCode(JITCodeLibrary):
    """Stays as it was generated, until an entry point takes it in."""

    def add_llvm_module(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout
        self._final_module.link_in(ll_module)

    def finalize(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """Numba would write the address of Python objects into machine code, but there is none."""
        return SimpleNamespace(set_env=lambda name, env: None)


class EntryCode(JITCodeLibrary):
    """Takes in every kernel that it calls, however deep, as its own."""

    def add_linking_library(self, library: Any) -> None:
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            for callee in library._linking_libraries if isinstance(library, KernelCode) else ():
                self.add_linking_library(callee)

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr and "coven_rl" in function.name:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


def compiled_into(code: type[JITCodeLibrary]) -> dict[str, Any]:
    """The option that has Numba put a function's code in such a library."""

    class CodeCompiler(Compiler):
        def compile_extra(self, func: Any) -> Any:
            self.state.library = code(self.state.targetctx.codegen(), func.__qualname__)
            self.state.library.enable_object_caching()
            return super().compile_extra(func)

    return {"pipeline_class": CodeCompiler}


AS_KERNEL, AS_ENTRY = compiled_into(KernelCode), compiled_into(EntryCode)
