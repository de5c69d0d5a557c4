//! The example's app with no window, and the pictures that it draws.

use bevy::asset::RecursiveDependencyLoadState;
use bevy::camera::{RenderTarget, ShadowLodOrigin};
use bevy::prelude::*;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use rimlight_bevy::{materials, scene, vrm};
use std::path::Path;
use std::sync::mpsc;

pub const SIZE: UVec2 = uvec2(320, 240);

/// How many pictures may be drawn while shaders load and Bevy's buffers find their sizes.
const PATIENCE: usize = 100;

pub struct Gpu {
    pub app: App,
    target: Handle<Image>,
}

impl Gpu {
    pub fn new(assets: &Path) -> Self {
        let window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        let assets = AssetPlugin { file_path: assets.display().to_string(), ..default() };
        let bevy = DefaultPlugins.set(window).set(render).set(assets).disable::<WinitPlugin>();
        let mut app = App::new();
        app.add_plugins((bevy, materials::plugin, vrm::plugin, scene::plugin));
        app.finish();
        app.cleanup();
        app.update();

        let image = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = app.world_mut().add_asset(image);
        Self { app, target }
    }

    /// The picture once every pipeline is ready and it has stopped changing.
    pub fn draw(&mut self) -> Image {
        let target = RenderTarget::from(self.target.clone());
        camera(self.app.world_mut()).insert((target, Msaa::Off, ShadowLodOrigin));
        let mut last = None;
        for _ in 0..PATIENCE {
            let picture = self.screenshot();
            if !self.unready_pipelines().is_empty() {
                last = None;
            } else if last == Some(picture.data.clone()) {
                return picture;
            } else {
                last = Some(picture.data);
            }
        }
        panic!("the picture does not settle. Pipelines not ready: {:?}", self.unready_pipelines());
    }

    /// Runs the app until a file has loaded, or has failed to.
    pub fn wait_for(&mut self, file: &Handle<WorldAsset>) -> Result<(), String> {
        for _ in 0..PATIENCE {
            self.app.update();
            match self.app.world().resource::<AssetServer>().recursive_dependency_load_state(file) {
                RecursiveDependencyLoadState::Loaded => return Ok(()),
                RecursiveDependencyLoadState::Failed(error) => return Err(error.to_string()),
                _ => {}
            }
        }
        panic!("{:?} does not load", file.path());
    }

    fn screenshot(&mut self) -> Image {
        let (sender, receiver) = mpsc::channel();
        let mut request = self.app.world_mut().spawn(Screenshot::image(self.target.clone()));
        request.observe(move |shot: On<ScreenshotCaptured>| {
            sender.send(shot.image.clone()).unwrap();
        });
        for _ in 0..PATIENCE {
            self.app.update();
            assert_eq!(self.app.should_exit(), None, "Bevy gave up: see its log");
            let device = self.app.world().resource::<RenderDevice>();
            device.poll(PollType::wait_indefinitely()).unwrap();
            if let Ok(picture) = receiver.try_recv() {
                return picture;
            }
        }
        panic!("Bevy takes no screenshot");
    }

    fn unready_pipelines(&self) -> Vec<String> {
        let cache = self.app.sub_app(RenderApp).world().resource::<PipelineCache>();
        let states = cache.pipelines().map(|pipeline| &pipeline.state);
        let unready = states.filter(|state| !matches!(state, CachedPipelineState::Ok(_)));
        unready.map(|state| format!("{state:?}")).collect()
    }
}

/// The scene's one camera.
pub fn camera(world: &mut World) -> EntityWorldMut<'_> {
    let camera = world.query_filtered::<Entity, With<Camera3d>>().single(world).unwrap();
    world.entity_mut(camera)
}
