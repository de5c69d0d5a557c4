"""Makes this folder's files from Blender. Run it here, with `bpy` and `bpy-vrm-format` installed."""

import math
import tempfile
from pathlib import Path

import bpy

import addon_utils  # isort: skip (bpy provides it)
from mathutils import Vector


def clear() -> None:
    for thing in list(bpy.data.objects):
        bpy.data.objects.remove(thing)


def add_lamp(name: str, kind: str, **settings: object) -> bpy.types.Object:
    data = bpy.data.lights.new(name, kind)
    for key, value in settings.items():
        setattr(data, key, value)
    lamp = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(lamp)
    return lamp


def lamps() -> None:
    """Three lamps under a turned and stretched parent, and where Blender says that they are."""
    clear()
    rig = bpy.data.objects.new("Rig", None)
    bpy.context.scene.collection.objects.link(rig)
    rig.location, rig.rotation_euler, rig.scale = (1, 2, 3), (0.3, -0.5, 1.1), (2, 1, 0.5)
    made = [
        add_lamp("Bulb", "POINT", energy=200, color=(1, 0.5, 0.25)),
        add_lamp("Sun", "SUN", energy=2),
        add_lamp(
            "Torch", "SPOT", energy=50, exposure=1, spot_size=math.radians(60), spot_blend=0.25,
            use_custom_distance=True, cutoff_distance=12,
        ),
    ]
    rows = ["name,x,y,z,dx,dy,dz"]
    for index, lamp in enumerate(made):
        lamp.parent, lamp.location, lamp.rotation_euler = rig, (index, 1, -2), (0.7, 0.2 * index, 0.4)
        bpy.context.view_layer.update()
        beam = (lamp.matrix_world.to_3x3() @ Vector((0, 0, -1))).normalized()
        y_up = [n for v in (lamp.matrix_world.translation, beam) for n in (v.x, v.z, -v.y)]
        rows.append(",".join([lamp.name, *(f"{n:.6f}" for n in y_up)]))
    bpy.ops.export_scene.gltf(filepath="lamps.glb", export_lights=True)
    Path("lamps.csv").write_text("\n".join(rows) + "\n")


def cycles() -> None:
    """What Cycles renders on a small white matte patch that faces a lamp."""
    scene = bpy.context.scene
    scene.render.engine, scene.world = "CYCLES", None
    scene.cycles.samples, scene.cycles.use_denoising = 16, False
    scene.render.resolution_x = scene.render.resolution_y = 4
    scene.render.image_settings.file_format = "OPEN_EXR"
    white = bpy.data.materials.new("White")
    nodes = white.node_tree.nodes
    matte = nodes.new("ShaderNodeBsdfDiffuse")
    matte.inputs["Color"].default_value = (1, 1, 1, 1)
    white.node_tree.links.new(matte.outputs[0], nodes["Material Output"].inputs["Surface"])

    rows = ["type,power,distance,degrees,expected"]
    cases = [("SUN", 2, 3, 0), ("POINT", 100, 2, 0), ("POINT", 100, 9, 0)]
    cases += [("SPOT", 100, 2, degrees) for degrees in (0, 20, 23, 26, 29, 31)]
    for kind, power, distance, degrees in cases:
        clear()
        bpy.ops.mesh.primitive_plane_add(size=0.1)
        bpy.context.object.data.materials.append(white)
        bpy.ops.object.camera_add(location=(0, 0, 1), rotation=(0, 0, 0))
        scene.camera = bpy.context.object
        scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 0.001
        cone = {"spot_size": math.radians(60), "spot_blend": 0.5} if kind == "SPOT" else {}
        lamp = add_lamp("Lamp", kind, energy=power, shadow_soft_size=0, **cone)
        lamp.location, lamp.rotation_euler = (0, 0, distance), (math.radians(degrees), 0, 0)
        with tempfile.TemporaryDirectory() as folder:
            scene.render.filepath = f"{folder}/patch.exr"
            bpy.ops.render.render(write_still=True)
            reds = bpy.data.images.load(scene.render.filepath).pixels[:][::4]
        rows.append(f"{kind.lower()},{power},{distance},{degrees},{sum(reds) / len(reds):.5g}")
    Path("cycles.csv").write_text("\n".join(rows) + "\n")


def avatars() -> None:
    """One MToon material, exported as VRM 1.0 and as VRM 0.x."""
    clear()
    addon_utils.enable("io_scene_vrm", default_set=True)
    bpy.ops.icyp.make_basic_armature()
    armature = bpy.context.object
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.mesh.primitive_plane_add()
    bpy.context.object.parent = armature
    skin = bpy.data.materials.new("Skin")
    bpy.context.object.data.materials.append(skin)
    material = skin.vrm_addon_extension.mtoon1
    material.enabled = True
    material.pbr_metallic_roughness.base_color_factor = (0.9, 0.6, 0.5, 1)
    material.pbr_metallic_roughness.base_color_texture.index.source = bpy.data.images.new("Face", 2, 2)
    material.emissive_factor = (0.1, 0, 0.2)
    material.extensions.khr_materials_emissive_strength.emissive_strength = 1
    mtoon = material.extensions.vrmc_materials_mtoon
    mtoon.shade_color_factor = (0.5, 0.2, 0.3)
    mtoon.shading_shift_factor, mtoon.shading_toony_factor = -0.025, 0.675
    mtoon.gi_equalization_factor = 0.75
    mtoon.parametric_rim_color_factor = (0.25, 0.5, 1)
    mtoon.parametric_rim_fresnel_power_factor, mtoon.parametric_rim_lift_factor = 3, 0.125
    mtoon.rim_lighting_mix_factor = 0.5
    armature.data.vrm_addon_extension.vrm0.meta.license_name = "CC0"
    armature.data.vrm_addon_extension.vrm1.meta.allow_redistribution = True
    for version, name in [("1.0", "avatar1.vrm"), ("0.0", "avatar0.vrm")]:
        armature.data.vrm_addon_extension.spec_version = version
        bpy.ops.export_scene.vrm(filepath=str(Path(name).resolve()), ignore_warning=True)


lamps()
cycles()
avatars()
