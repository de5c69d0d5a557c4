//! Millions of elements, which come from memory.

use crate::data::Data;
use crate::{work, zeros};
use criterion::Criterion;
use rimlight::batch;
use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

const LEN: usize = 4_000_000;

/// Turns for each contender. Fewer than in the cache, since each is long.
const ROUNDS: usize = 4;

/// Runs `round` in a group of its own each time.
fn rounds(c: &mut Criterion, name: &str, mut round: impl FnMut(&mut crate::Round)) {
    for number in 0..ROUNDS {
        round(
            c.benchmark_group(format!("{name} {number}"))
                .measurement_time(Duration::from_millis(100)),
        );
    }
}

/// Moves the bytes of a work, and does no more with them than add. The hidden start of the sum
/// keeps a single plane from becoming a `memcpy`, which writes without reading first.
fn stream<const N: usize>(planes: &[&[f32]], out: &mut [f32]) {
    let planes: [&[f32]; N] = std::array::from_fn(|index| &planes[index][..out.len()]);
    let start: f32 = black_box(0.0);
    for (at, out) in out.iter_mut().enumerate() {
        *out = planes.iter().fold(start, |sum, plane| sum + plane[at]);
    }
}

/// Each batch beside streaming its planes.
pub fn sizes(c: &mut Criterion) {
    type Stream = fn(&[&[f32]], &mut [f32]);
    let works: [(work::Work, Stream); 4] = [
        (work::rim_work(), stream::<6>),
        (work::blinn_phong_work(), stream::<9>),
        (work::schlick_work(), stream::<1>),
        (work::spot_work(), stream::<3>),
    ];
    for (size, len, works) in [("4M", LEN, &works[..]), ("40M", 10 * LEN, &works[..1])] {
        let (data, mut out) = (LazyCell::new(|| Data::new(len)), zeros(len));
        rounds(c, size, |c| {
            for (work, stream) in works {
                c.bench_function(format!("{}/large {size}", work.name), |b| {
                    let data: &Data = &data;
                    b.iter(|| (work.batch)(data, &work.uniforms, &mut out));
                });
                c.bench_function(format!("{}/stream {size}", work.name), |b| {
                    let planes = (work.planes)(&data);
                    b.iter(|| stream(black_box(&planes), out[0].get_mut()));
                });
            }
        });
    }
}

fn rim(planes: &[&[f32]], out: &mut [f32]) {
    let [normal, view] = [0, 3].map(|first| [planes[first], planes[first + 1], planes[first + 2]]);
    batch::rim(normal, view, black_box(3.3), out).unwrap();
}

/// Rim with its planes in one buffer, each a given number of bytes after the last.
pub fn placements(c: &mut Criterion) {
    type Contender = fn(&[&[f32]], &mut [f32]);
    let (data, pages) = (Data::new(LEN), (4 * LEN).next_multiple_of(4096));
    let gaps = [("pages", pages), ("256 MiB", 256 << 20), ("padded", (256 << 20) + 4416)];
    let mut buffers = gaps.map(|(name, bytes)| {
        let mut buffer: Vec<f32> = vec![0.0; 7 * bytes / 4 + 16];
        let start = buffer.as_ptr().align_offset(64);
        for (to, from) in
            buffer[start..].chunks_mut(bytes / 4).zip((work::rim_work().planes)(&data))
        {
            to[..LEN].copy_from_slice(from);
        }
        (name, buffer, start, bytes / 4)
    });
    rounds(c, "placements", |c| {
        for (name, buffer, start, gap) in &mut buffers {
            let (inputs, out) = buffer[*start..].split_at_mut(6 * *gap);
            let planes: Vec<&[f32]> = inputs.chunks(*gap).map(|plane| &plane[..LEN]).collect();
            let contenders: [(&str, Contender); 2] = [("batch", rim), ("stream", stream::<6>)];
            for (way, contender) in contenders {
                c.bench_function(format!("{name}/{way}"), |b| {
                    b.iter(|| contender(black_box(&planes), &mut out[..LEN]));
                });
            }
        }
    });
}
