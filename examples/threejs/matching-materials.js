// three.js's and three-vrm's materials, made of rimlight's functions: starting points for your own.
// Each takes the text of rimlight.glsl, and the parameters of the material that it matches.
import { litMaterial } from "./lit-material.js";

/** @typedef {import("three").Color} Color */

/**
 * `MeshToonMaterial` with no gradient map.
 *
 * @param {string} rimlight
 * @param {{color: Color}} parameters
 * @returns {import("three").ShaderMaterial}
 */
export function toonMaterial(rimlight, { color }) {
  return litMaterial(rimlight, { color }, `
    uniform vec3 color;

    // rl_shade_threejs_toon divides by pi itself.
    vec3 shadeLight(Surface at, Arriving light) {
      float pixelWidth = 0.5 * fwidth(dot(at.normal, light.direction));
      return rl_shade_threejs_toon(
        at.normal, light.direction, light.color, light.attenuation * light.shadow, color, pixelWidth
      );
    }

    vec3 shadeSurface(Surface at, Sums sums) {
      return sums.shaded + color * sums.ambient / PI;
    }`);
}

/**
 * `MeshPhongMaterial`.
 *
 * @param {string} rimlight
 * @param {{color: Color, specular: Color, shininess: number}} parameters
 * @returns {import("three").ShaderMaterial}
 */
export function phongMaterial(rimlight, { color, specular, shininess }) {
  return litMaterial(rimlight, { color, specular, shininess }, `
    uniform vec3 color;
    uniform vec3 specular;
    uniform float shininess;

    vec3 shadeLight(Surface at, Arriving light) {
      // The highlight is linear in f0, so its two ends give it for all three channels.
      float least = rl_blinn_phong_threejs(at.normal, light.direction, at.view, 0.0, shininess);
      float most = rl_blinn_phong_threejs(at.normal, light.direction, at.view, 1.0, shininess);
      vec3 brdf = color / PI + mix(vec3(least), vec3(most), specular);
      float lit = light.attenuation * light.shadow * rl_lambert(at.normal, light.direction);
      return brdf * light.color * lit;
    }

    vec3 shadeSurface(Surface at, Sums sums) {
      return sums.shaded + color * sums.ambient / PI;
    }`);
}

/**
 * three-vrm's `MToonMaterial`, with no texture but the matcap. For no matcap, give a black factor.
 *
 * @param {string} rimlight
 * @param {{
 *   color: Color, shadeColorFactor: Color, shadingShiftFactor: number, shadingToonyFactor: number,
 *   parametricRimColorFactor: Color, parametricRimFresnelPowerFactor: number,
 *   parametricRimLiftFactor: number, rimLightingMixFactor: number, emissive: Color,
 *   matcapFactor: Color, matcapTexture: import("three").Texture | null,
 * }} parameters
 * @returns {import("three").ShaderMaterial}
 */
export function mtoonMaterial(rimlight, parameters) {
  return litMaterial(rimlight, parameters, `
    uniform vec3 color, shadeColorFactor, parametricRimColorFactor, matcapFactor, emissive;
    uniform float shadingShiftFactor, shadingToonyFactor;
    uniform float parametricRimFresnelPowerFactor, parametricRimLiftFactor, rimLightingMixFactor;
    uniform sampler2D matcapTexture;

    vec3 shadeLight(Surface at, Arriving light) {
      RlMtoon material = RlMtoon(color, shadeColorFactor, shadingShiftFactor, shadingToonyFactor);
      return rl_shade_mtoon_shadowed(
        at.normal, light.direction, light.color / PI, light.attenuation, light.shadow, material
      );
    }

    vec3 shadeSurface(Surface at, Sums sums) {
      // three-vrm looks from the camera's position here, even under an orthographic camera.
      vec3 view = rl_safe_normalize(-viewPosition);
      // The specification leaves out a hundredth of the matcap's width, and three-vrm does not.
      vec2 uv = 0.5 + (rl_matcap_uv(at.normal, view) - 0.5) / 0.99;
      vec3 matcap = matcapFactor * texture(matcapTexture, vec2(uv.x, 1.0 - uv.y)).rgb;
      RlMtoonRim rim = RlMtoonRim(
        parametricRimColorFactor, parametricRimFresnelPowerFactor, parametricRimLiftFactor,
        vec3(1.0), rimLightingMixFactor
      );
      vec3 lighting = (sums.arriving + sums.ambient) / PI;
      return sums.shaded + color * sums.ambient / PI + emissive
        + rl_mtoon_rim(at.normal, view, matcap, lighting, rim);
    }`);
}
