//! Ports a shader file to Rust whenever a crate is built.

use super::Reader;
use crate::catalog::{Error, Function};
use crate::languages::print::rust;
use std::path::Path;
use std::string::String;
use std::vec::Vec;
use std::{env, format, fs, println};

impl Reader {
    /// For a build script: [ports](crate::shaders::rust) these functions of a shader file, and what they
    /// call, to the file of the same name that ends in `.rs` in `OUT_DIR`. With no names it ports all.
    ///
    /// Cargo is told to run the script again when the file or one that it includes changes.
    ///
    /// ```no_run
    /// // build.rs
    /// fn main() -> Result<(), rimlight::catalog::Error> {
    ///     rimlight::read::Reader::new().build_rust("src/water.wgsl", &["sea_level", "foam"])
    /// }
    /// ```
    ///
    /// The crate then has `mod water { include!(concat!(env!("OUT_DIR"), "/water.rs")); }`.
    ///
    /// # Errors
    ///
    /// If a function cannot be read or ported, or if this is no build script.
    pub fn build_rust(&self, path: impl AsRef<Path>, functions: &[&str]) -> Result<(), Error> {
        let outside = || Error::new("`build_rust` is for a build script, and `OUT_DIR` is not set");
        let (path, folder) = (path.as_ref(), env::var_os("OUT_DIR").ok_or_else(outside)?);
        let file = self.open(path)?;
        let names: Vec<String> = match functions {
            [] => file.names(),
            _ => functions.iter().copied().map(String::from).collect(),
        };
        let functions: Vec<Function> =
            names.iter().map(|name| file.function(name)).collect::<Result<_, _>>()?;
        file.paths().iter().for_each(|path| println!("cargo::rerun-if-changed={}", path.display()));
        let port =
            Path::new(&folder).join(path.with_extension("rs").file_name().unwrap_or_default());
        fs::write(&port, rust(&functions)?)
            .map_err(|why| Error::new(format!("{}: {why}", port.display())))
    }
}
