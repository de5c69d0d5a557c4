//! The compiled peers, which `benches/run` builds as shared libraries.
#![expect(unsafe_code, reason = "calling a shared library")]

use crate::data::Data;
use crate::work::{Out, Work};
use libloading::Library;

type Entry = unsafe extern "C" fn(*const *const f32, *const f32, *const *mut f32, i32);

pub struct Peer {
    pub name: String,
    library: Library,
}

/// Every library in the folder that `RIMLIGHT_PEERS` names, each called like its file.
pub fn load() -> Vec<Peer> {
    let Some(folder) = std::env::var_os("RIMLIGHT_PEERS") else {
        eprintln!("RIMLIGHT_PEERS is not set, so glam is the only peer: see benches/run");
        return Vec::new();
    };
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let peer = |path: std::path::PathBuf| Peer {
        name: path.file_stem().unwrap().to_string_lossy().into(),
        // SAFETY: these are the libraries of benches/peers, which run nothing when loaded.
        library: unsafe { Library::new(path.as_os_str()) }.unwrap(),
    };
    files.map(peer).collect()
}

impl Peer {
    /// The peer's way to do a work, if it has one.
    pub fn contender<'a>(
        &'a self,
        work: &'a Work,
        data: &'a Data,
    ) -> Option<impl Fn(&mut Out) + 'a> {
        // SAFETY: each work's entry has this type in both peers.
        let entry: Entry = *unsafe { self.library.get(work.entry.as_bytes()) }.ok()?;
        let planes: Vec<*const f32> = (work.planes)(data).iter().map(|p| p.as_ptr()).collect();
        Some(move |out: &mut Out| {
            assert!(out.iter().all(|plane| plane.get().len() == data.len));
            let results = out.each_mut().map(|plane| plane.get_mut().as_mut_ptr());
            // SAFETY: the work has the planes and uniforms that its entry reads, all of `len`.
            unsafe {
                entry(planes.as_ptr(), work.uniforms.as_ptr(), results.as_ptr(), data.len as i32);
            }
        })
    }
}
