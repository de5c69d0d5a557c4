//! Shows the scene in a window. Space switches between the two projections.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use rimlight_bevy::{materials, scene};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, materials::plugin, scene::plugin))
        .add_systems(Update, switch_projection.run_if(input_just_pressed(KeyCode::Space)))
        .run()
}

fn switch_projection(mut projection: Single<&mut Projection, With<Camera3d>>) {
    **projection = match **projection {
        Projection::Perspective(_) => scene::orthographic(),
        _ => Projection::default(),
    };
}
