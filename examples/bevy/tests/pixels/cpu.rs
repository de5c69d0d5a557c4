//! What a Bevy world should look like, by tracing rays and shading with rimlight on the CPU.

use crate::gpu;
use crate::shape::Shape;
use bevy::camera::{Exposure, primitives::Aabb};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::NotShadowReceiver;
use bevy::prelude::*;
use rimlight::{
    Cel, Incident, Light, Lights, MtoonMaterial, Surface, burley, lambert, linear_to_srgb,
    mtoon_surface, shade_cel_physical, tonemap_reinhard,
};
use rimlight_bevy::lights;
use rimlight_bevy::materials::{CelShaded, MtoonShaded};
use std::f32::consts::PI;

/// The share of the ambient light that a rough `StandardMaterial` gives back.
const STANDARD_AMBIENT: f32 = 0.4524;

#[derive(Clone, Copy)]
pub enum Paint {
    Cel(Vec3, Cel),
    Mtoon(MtoonMaterial<Vec3>),
    /// Bevy's `StandardMaterial`, fully rough and with no reflectance.
    Matte(Vec3),
}

#[derive(Clone, Copy)]
pub struct Object {
    pub shape: Shape,
    pub paint: Paint,
    /// How much of the background it hides. Nothing else is behind an object that is not opaque.
    pub opacity: f32,
    pub receives_shadows: bool,
}

#[derive(Clone)]
pub struct Cpu {
    pub objects: Vec<Object>,
    lights: Vec<Light>,
    casts_shadows: Vec<bool>,
    ambient: Vec3,
    background: Vec3,
    camera: Camera,
    eye: GlobalTransform,
    fog: Option<DistanceFog>,
    tonemapping: Tonemapping,
}

impl Cpu {
    pub fn new(world: &mut World) -> Self {
        let camera = gpu::camera(world).id();
        let exposure = *world.get::<Exposure>(camera).unwrap();
        let (lights, casts_shadows) = visible_lights(world, exposure).into_iter().unzip();
        Self {
            objects: objects(world),
            lights,
            casts_shadows,
            ambient: lights::ambient(world.resource(), exposure),
            background: world.resource::<ClearColor>().to_linear().to_vec3(),
            camera: world.get::<Camera>(camera).unwrap().clone(),
            eye: *world.get(camera).unwrap(),
            fog: world.get(camera).cloned(),
            tonemapping: *world.get(camera).unwrap(),
        }
    }

    /// The sRGB colour, out of 255, at a point of the picture, with every shadow `spread` metres
    /// wider than it truly is.
    pub fn color(&self, pixel: Vec2, spread: f32) -> Vec3 {
        let linear = match self.trace(pixel) {
            Some((index, at)) => {
                let object = &self.objects[index];
                let color = self.finish(at.position, self.shade(object, at, spread));
                self.background.lerp(color, object.opacity)
            }
            None => self.background,
        };
        255.0 * linear.min(Vec3::ONE).map(linear_to_srgb)
    }

    /// Which of `objects` is seen at a point of the picture.
    pub fn object_at(&self, pixel: Vec2) -> Option<usize> {
        self.trace(pixel).map(|(index, _)| index)
    }

    fn trace(&self, pixel: Vec2) -> Option<(usize, Surface<Vec3>)> {
        let ray = self.camera.viewport_to_world(&self.eye, pixel).unwrap();
        let objects = self.objects.iter().enumerate();
        let hits = objects.filter_map(|(index, object)| Some((object.shape.hit(ray)?, index)));
        let ((distance, normal), index) = hits.min_by(|((a, _), _), ((b, _), _)| a.total_cmp(b))?;
        Some((index, Surface { position: ray.get_point(distance), normal, view: -*ray.direction }))
    }

    fn shade(&self, object: &Object, at: Surface<Vec3>, spread: f32) -> Vec3 {
        let shadow = |(light, &casts): (&Light, &bool)| -> f32 {
            let to_light = light.at(at.position).direction;
            let hides = |other: &Object| other.shape.shadow_depth(at.position, to_light) > -spread;
            f32::from(!(casts && object.receives_shadows && self.objects.iter().any(hides)))
        };
        let shadows: Vec<f32> = self.lights.iter().zip(&self.casts_shadows).map(shadow).collect();
        let lights = Lights::with_shadows(&self.lights, &shadows).unwrap();
        match object.paint {
            Paint::Cel(albedo, cel) => {
                let direct = lights.sum(at.position, |light, shadow| {
                    let Incident { direction, color, attenuation } = light;
                    shade_cel_physical(
                        at.normal,
                        direction,
                        at.view,
                        color,
                        attenuation,
                        shadow,
                        cel,
                    )
                });
                albedo * (self.ambient + direct)
            }
            Paint::Mtoon(mtoon) => mtoon_surface(at, self.ambient, Vec3::ZERO, lights, mtoon),
            Paint::Matte(albedo) => {
                let direct = lights.sum(at.position, |light, shadow| {
                    let Incident { direction, color, attenuation } = light;
                    let brdf = PI * burley(at.normal, direction, at.view, 1.0);
                    color * attenuation * shadow * lambert(at.normal, direction) * brdf
                });
                albedo * (STANDARD_AMBIENT * self.ambient + direct)
            }
        }
    }

    /// The camera's fog and tone mapping.
    fn finish(&self, position: Vec3, mut color: Vec3) -> Vec3 {
        if let Some(fog) = &self.fog {
            let FogFalloff::Linear { start, end } = fog.falloff else { panic!("{fog:?}") };
            let thickness = (self.eye.translation().distance(position) - start) / (end - start);
            color = color.lerp(fog.color.to_linear().to_vec3(), thickness.clamp(0.0, 1.0));
        }
        match self.tonemapping {
            Tonemapping::None | Tonemapping::Linear => color,
            Tonemapping::Reinhard => tonemap_reinhard(color),
            other => panic!("{other:?}"),
        }
    }
}

/// Each light that is on, and whether it casts shadows.
fn visible_lights(world: &mut World, exposure: Exposure) -> Vec<(Light, bool)> {
    type Kinds<'a> = AnyOf<(&'a DirectionalLight, &'a PointLight, &'a SpotLight)>;
    let mut all = world.query::<(Kinds, &GlobalTransform, &InheritedVisibility)>();
    let visible = all.iter(world).filter(|(.., visibility)| visibility.get());
    let converted = visible.map(|(kinds, at, _)| match kinds {
        (Some(sun), ..) => (lights::directional(sun, at, exposure), sun.shadow_maps_enabled),
        (_, Some(lamp), _) => (lights::point(lamp, at, exposure), lamp.shadow_maps_enabled),
        (.., Some(spot)) => (lights::spot(spot, at, exposure), spot.shadow_maps_enabled),
        (None, None, None) => unreachable!(),
    });
    converted.collect()
}

fn objects(world: &mut World) -> Vec<Object> {
    let mut meshes = world.query_filtered::<EntityRef, With<Mesh3d>>();
    let objects = meshes.iter(world).map(|mesh| Object {
        shape: Shape::new(mesh.get::<Aabb>().unwrap(), mesh.get().unwrap()),
        paint: paint(world, mesh),
        opacity: material(world, mesh).map_or(1.0, |own: MtoonShaded| opacity(&own.base)),
        receives_shadows: !mesh.contains::<NotShadowReceiver>(),
    });
    objects.collect()
}

fn paint(world: &World, mesh: EntityRef) -> Paint {
    if let Some(CelShaded { albedo, cel }) = material(world, mesh) {
        Paint::Cel(albedo.to_vec3(), cel)
    } else if let Some(MtoonShaded { base, extension }) = material(world, mesh) {
        let mut mtoon = extension.mtoon;
        mtoon.shading.lit_color *= base.base_color.to_linear().to_vec3();
        mtoon.shading.lit_color *= only_texel(world, base.base_color_texture);
        mtoon.shading.shade_color *= only_texel(world, extension.shade_texture);
        mtoon.emission *= only_texel(world, base.emissive_texture);
        Paint::Mtoon(mtoon)
    } else {
        let standard: StandardMaterial = material(world, mesh).unwrap();
        Paint::Matte(standard.base_color.to_linear().to_vec3())
    }
}

fn opacity(material: &StandardMaterial) -> f32 {
    match (material.alpha_mode, material.base_color.alpha()) {
        (AlphaMode::Opaque, _) => 1.0,
        (AlphaMode::Mask(cutoff), alpha) => f32::from(alpha >= cutoff),
        (AlphaMode::Blend, alpha) => alpha,
        other => panic!("{other:?}"),
    }
}

fn material<M: Material>(world: &World, mesh: EntityRef) -> Option<M> {
    world.resource::<Assets<M>>().get(mesh.get::<MeshMaterial3d<M>>()?).cloned()
}

fn only_texel(world: &World, texture: Option<Handle<Image>>) -> Vec3 {
    texture.map_or(Vec3::ONE, |texture| {
        let image = world.resource::<Assets<Image>>().get(&texture).unwrap();
        image.get_color_at(0, 0).unwrap().to_linear().to_vec3()
    })
}
