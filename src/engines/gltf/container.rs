//! Finds the JSON in a file: all of a `.gltf`, or the first chunk of a `.glb` or a `.vrm`.

use super::Error;
use encoding_rs::{Encoding, UTF_8};
use std::io::{Read, Seek, SeekFrom};
use std::vec::Vec;
use std::{format, vec};

/// The most JSON, counting any buffers and images that are embedded in it: 1 GiB.
const MOST_BYTES: u64 = 1 << 30;

/// A binary file starts with `glTF`, its version, its length, and its first chunk's length and type.
const HEADER: usize = 20;

pub fn json(mut file: impl Read + Seek) -> Result<Vec<u8>, Error> {
    let mut head = Vec::new();
    file.by_ref().take(HEADER as u64).read_to_end(&mut head)?;
    let size = file.seek(SeekFrom::End(0))?;
    let (start, len) = match head.as_slice() {
        [] => return Err(Error::new("the file is empty")),
        _ if b"glTF".starts_with(&head[..head.len().min(4)]) => {
            (HEADER as u64, chunk(&head, size)?)
        }
        _ => text(&head).map(|start| (start, size.saturating_sub(start)))?,
    };
    if len > MOST_BYTES {
        return Err(Error::new(format!("its JSON has {len} bytes, and the limit is 1 GiB")));
    }
    let mut json = vec![0; len as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut json)?;
    // Some exporters pad a chunk with zeros in place of spaces.
    json.truncate(json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    Ok(json)
}

/// The length of a binary file's JSON chunk.
fn chunk(head: &[u8], size: u64) -> Result<u64, Error> {
    let [_, version, stated, len, kind] = *head.as_chunks::<4>().0 else {
        return Err(Error::new(format!(
            "the file is cut off: its header has {size} of {HEADER} bytes"
        )));
    };
    let [version, stated, len] = [version, stated, len].map(u32::from_le_bytes).map(u64::from);
    Err(Error::new(if version != 2 {
        format!("it is binary glTF of version {version}, and only 2 is read")
    } else if size < stated {
        format!("the file is cut off: it has {size} of its {stated} bytes")
    } else if &kind != b"JSON" {
        "its first chunk is not JSON".into()
    } else if HEADER as u64 + len > stated {
        format!("its JSON chunk of {len} bytes does not fit its {stated} bytes")
    } else {
        return Ok(len);
    }))
}

/// Where the JSON of a text file starts.
fn text(head: &[u8]) -> Result<u64, Error> {
    let (encoding, mark) = Encoding::for_bom(head).unwrap_or((UTF_8, 0));
    let cause = match head[mark..].trim_ascii_start() {
        _ if encoding != UTF_8 => "it is UTF-16, and glTF is UTF-8",
        [] | [b'{', ..] => return Ok(mark as u64),
        own if own.starts_with(b"version https://git") => {
            "it is a Git LFS pointer, and not the model: run `git lfs pull`"
        }
        _ => "it is not glTF: it starts with neither `glTF` nor `{`",
    };
    Err(Error::new(cause))
}
