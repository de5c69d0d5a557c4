// Materials for WebGPURenderer, which takes no ShaderMaterial: they call rimlight.wgsl from nodes.
import * as THREE from "three/webgpu";
import { diffuseColor, normalView, positionViewDirection, wgsl, wgslFn } from "three/tsl";

/**
 * A Lambert material in which a WGSL function says what each light adds.
 *
 * @param {string} rimlight The text of rimlight.wgsl.
 * @param {string} shadeLight One function, whose parameters are any of the `vec3f`s `normal`,
 *   `light`, `view`, `color` and `albedo`. The colour includes the falloff, the cone and the shadow.
 * @param {THREE.MeshLambertNodeMaterialParameters} parameters
 * @returns {THREE.MeshLambertNodeMaterial}
 */
export function litNodeMaterial(rimlight, shadeLight, parameters) {
  const shade = wgslFn(shadeLight, [wgsl(rimlight)]);

  // The ambient light is left to the base class.
  class Lighting extends THREE.PhongLightingModel {
    direct({ lightDirection, lightColor, reflectedLight }) {
      reflectedLight.directDiffuse.addAssign(shade({
        normal: normalView,
        light: lightDirection,
        view: positionViewDirection,
        color: lightColor,
        albedo: diffuseColor.rgb,
      }));
    }
  }

  class Material extends THREE.MeshLambertNodeMaterial {
    setupLightingModel() {
      return new Lighting(false);
    }

    // Materials with the same key share a shader.
    customProgramCacheKey() {
      return super.customProgramCacheKey() + shadeLight;
    }
  }

  return new Material(parameters);
}

/**
 * A cel-shaded material whose lamps fade with distance.
 *
 * @param {string} rimlight The text of rimlight.wgsl.
 * @param {THREE.MeshLambertNodeMaterialParameters} parameters
 * @returns {THREE.MeshLambertNodeMaterial}
 */
export function celNodeMaterial(rimlight, parameters) {
  return litNodeMaterial(rimlight, `
    fn cel(normal: vec3f, light: vec3f, view: vec3f, color: vec3f, albedo: vec3f) -> vec3f {
      return albedo * rl_shade_cel(normal, light, view, color / 3.14159265, 1.0, 1.0, rl_default_cel());
    }`, parameters);
}

/**
 * `MeshToonMaterial` with no gradient map.
 *
 * @param {string} rimlight The text of rimlight.wgsl.
 * @param {THREE.MeshLambertNodeMaterialParameters} parameters
 * @returns {THREE.MeshLambertNodeMaterial}
 */
export function toonNodeMaterial(rimlight, parameters) {
  return litNodeMaterial(rimlight, `
    fn toon(normal: vec3f, light: vec3f, color: vec3f, albedo: vec3f) -> vec3f {
      let pixel_width = 0.5 * fwidth(dot(normal, light));
      return rl_shade_threejs_toon(normal, light, color, 1.0, albedo, pixel_width);
    }`, parameters);
}
