fn main() {
    cxx_build::bridge("src/drivers/cxx.rs")
        .file("cxx/bridge.cpp")
        .include("cxx")
        .std("c++14")
        .debug(false)
        .compile("conformance-bridge");
    for source in ["src/drivers/cxx.rs", "cxx/bridge.cpp", "cxx/bridge.h", "cxx/plugin.h"] {
        println!("cargo::rerun-if-changed={source}");
    }
}
