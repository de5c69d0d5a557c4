import { litMaterial } from "./lit-material.js";

/**
 * A cel-shaded material.
 *
 * @param {string} rimlight The text of rimlight.glsl.
 * @param {import("three").Color} albedo
 * @param {number} smoothness In [0, 1].
 * @returns {import("three").ShaderMaterial}
 */
export function celMaterial(rimlight, albedo, smoothness) {
  return litMaterial(rimlight, { albedo, smoothness }, `
    uniform vec3 albedo;
    uniform float smoothness;

    // This bands the attenuation. For lamps that fade with distance, call rl_shade_cel_physical.
    vec3 shadeLight(Surface at, Arriving light) {
      RlCel material = rl_default_cel();
      material.smoothness = smoothness;
      return rl_shade_cel(
        at.normal, light.direction, at.view, light.color, light.attenuation, light.shadow, material
      );
    }

    // three.js's own materials divide by pi too, so a light is as bright here as on them.
    vec3 shadeSurface(Surface at, Sums sums) {
      return albedo * (sums.ambient + sums.shaded) / PI;
    }`);
}
