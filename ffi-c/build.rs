fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The number changes only if the ABI breaks, which `tests/abi.rs` is there to prevent. The library stays
    // mapped after `dlclose`, since an ambassador that was never destroyed may have a thread in it.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libpartita.so.1,-z,nodelete");
}
