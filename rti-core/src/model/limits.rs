//! How large a model may be. Each limit is far above any published model.

/// Bytes in one file.
pub const MODULE_BYTES: usize = 64 << 20;
/// Bytes of text in all the modules of an execution.
pub const MODEL_BYTES: usize = 256 << 20;
/// Different modules in an execution, and modules in one call.
pub const MODULES: usize = 1000;
/// Levels of XML elements or FED forms, which also bounds the depth of inheritance.
pub const NESTING: usize = 200;
/// Elements, XML attributes and FED properties in one file.
pub const ELEMENTS: usize = 4_000_000;
/// Bytes in a name; for a class, in its fully qualified name.
pub const NAME_BYTES: usize = 1024;
/// Object classes, and likewise interaction classes.
pub const CLASSES: usize = 65_536;
/// Attribute slots, dimensions and directed interactions, counted once in each class that has them.
pub const INHERITED: usize = 4_000_000;
