//! Chooses the instruction set for the SIMD parsers.

/// Like `fearless_simd::dispatch!`, but takes an `Option<Level>` and compiles `$body` only for the
/// instruction sets that have a byte shuffle. For the others, scalar code is faster, and the result
/// is `None`.
macro_rules! dispatch_with_shuffle {
    ($level:expr, $simd:ident => $body:expr) => {{
        use fearless_simd::{Level, Simd as _};
        match $level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx512($simd)) => Some($simd.vectorize(
                #[inline(always)]
                || $body,
            )),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx2($simd)) => Some($simd.vectorize(
                #[inline(always)]
                || $body,
            )),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Sse4_2($simd)) => Some($simd.vectorize(
                #[inline(always)]
                || $body,
            )),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Some(Level::Neon($simd)) => Some($simd.vectorize(
                #[inline(always)]
                || $body,
            )),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Level::WasmSimd128($simd)) => Some($simd.vectorize(
                #[inline(always)]
                || $body,
            )),
            _ => None,
        }
    }};
}

pub(crate) use dispatch_with_shuffle;
