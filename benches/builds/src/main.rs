//! Prints the nanoseconds that some works take in this build, as a batch and as scalar calls.

#[expect(dead_code, unused_imports, reason = "only some of the works are timed here")]
#[path = "../../speed"]
mod speed {
    pub mod data;
    pub mod surfaces;
    pub mod work;
}

#[cfg(feature = "surfaces")]
use speed::surfaces;
use speed::{data, work};
use std::hint::black_box;
use std::time::Instant;

fn main() {
    let data = data::Data::new(1024);
    let mut out: work::Out = [(); 3].map(|()| data::Plane::zeros(data.len));
    let works = [
        work::rim_work(),
        #[cfg(feature = "surfaces")]
        surfaces::cel_work(),
        #[cfg(feature = "surfaces")]
        surfaces::mtoon_work(),
    ];
    for work in works {
        let [mut batch, mut scalar] = [u128::MAX; 2];
        for _ in 0..10 {
            for (least, contender) in [(&mut batch, work.batch), (&mut scalar, work.scalar)] {
                // After milliseconds of scalar calls, a first batch finds the wide units and the
                // caches cold. So each contender runs several times in a row.
                for _ in 0..5 {
                    let start = Instant::now();
                    contender(&data, black_box(&work.uniforms), &mut out);
                    *least = start.elapsed().as_nanos().min(*least);
                }
            }
        }
        println!("{} {batch} {scalar}", work.name);
    }

    // Its inputs and its output have other types than the call above.
    #[cfg(feature = "one_more_call")]
    surfaces::cel_interleaved(
        &surfaces::vertices(&data),
        &data.lights,
        &surfaces::cel_work().uniforms,
        black_box(&mut [[0.0; 4]; 1024]),
    );
}
