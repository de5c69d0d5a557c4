//! Draws a world, compares it with the CPU's, and keeps the failures for the end.

use crate::compare::Tally;
use crate::cpu::Cpu;
use crate::gpu::{Gpu, camera};
use bevy::prelude::*;
use rimlight_bevy::scene;
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/bevy");

pub struct Bench {
    pub gpu: Gpu,
    /// The app's assets: a copy of the example's, to which a test adds its own.
    pub assets: PathBuf,
    pub failures: Vec<String>,
}

impl Bench {
    pub fn new() -> Self {
        let assets = Path::new(FOLDER).join("assets");
        fs::create_dir_all(assets.join("shaders")).unwrap();
        for shader in fs::read_dir("assets/shaders").unwrap().map(Result::unwrap) {
            fs::copy(shader.path(), assets.join("shaders").join(shader.file_name())).unwrap();
        }
        Self { gpu: Gpu::new(&assets), assets, failures: Vec::new() }
    }

    pub fn world(&mut self) -> &mut World {
        self.gpu.app.world_mut()
    }

    /// Compares the world as it is now, in both projections.
    pub fn compare(&mut self, name: &str) -> (Image, Cpu) {
        self.compare_in(&format!("{name}-orthographic"), scene::orthographic());
        self.compare_in(&format!("{name}-perspective"), Projection::default())
    }

    /// Expects the comparison to fail while a shader has `wrong` in the place of `right`.
    pub fn plant_fault(&mut self, name: &str, path: &'static str, right: &str, wrong: &str) {
        let text = fs::read_to_string(self.assets.join(path)).unwrap();
        let handle: Handle<Shader> = self.world().load_asset(path);
        let mut shaders = self.world().resource_mut::<Assets<Shader>>();
        let original = shaders.get(&handle).unwrap().clone();
        shaders.insert(&handle, Shader::from_wesl(text.replace(right, wrong), path)).unwrap();

        let picture = self.draw(name);
        let tally = Tally::new(&picture, &Cpu::new(self.world()));
        println!("{name}, which is to be wrong: {tally}");
        if tally.agrees() {
            self.failures.push(format!("{name}: the fault was not noticed"));
        }
        self.world().resource_mut::<Assets<Shader>>().insert(&handle, original).unwrap();
    }

    fn draw(&mut self, name: &str) -> Image {
        let picture = self.gpu.draw();
        let file = Path::new(FOLDER).join(format!("{name}.png"));
        picture.clone().try_into_dynamic().unwrap().save(file).unwrap();
        picture
    }

    fn compare_in(&mut self, name: &str, projection: Projection) -> (Image, Cpu) {
        camera(self.world()).insert(projection);
        let picture = self.draw(name);
        let cpu = Cpu::new(self.world());
        let tally = Tally::new(&picture, &cpu);
        println!("{name}: {tally}");
        if !tally.agrees() {
            self.failures.push(format!("{name}: {tally}"));
        }
        (picture, cpu)
    }
}
