//! Chooses the instruction set for the SIMD parsers.

/// Like `fearless_simd::dispatch!`, but takes an `Option<Level>` and compiles `$body` only for the
/// instruction sets that have a byte shuffle. For the others, scalar code is faster, and the result
/// is `None`.
macro_rules! dispatch_with_shuffle {
    ($level:expr, $simd:ident => $body:expr) => {{
        use fearless_simd::Simd as _;
        dispatch_with_shuffle!($level, $simd => $body;
            Avx512 if any(target_arch = "x86", target_arch = "x86_64"),
            Avx2 if any(target_arch = "x86", target_arch = "x86_64"),
            Neon if all(target_arch = "aarch64", target_endian = "little"),
            WasmSimd128 if all(target_arch = "wasm32", target_feature = "simd128"))
    }};
    ($level:expr, $simd:ident => $body:expr; $($name:ident if $target:meta),*) => {
        match $level {
            $(#[cfg($target)]
            Some(fearless_simd::Level::$name($simd)) => Some($simd.vectorize(#[inline(always)] || $body)),)*
            // On a target with none of those, this arm is never taken, but gives the body its types.
            #[cfg(not(any($($target),*)))]
            Some(fearless_simd::Level::Fallback($simd)) if false => Some($simd.vectorize(|| $body)),
            _ => None,
        }
    };
}

pub(crate) use dispatch_with_shuffle;
