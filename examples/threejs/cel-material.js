import * as THREE from "three";

const vertexShader = `
varying vec3 viewPosition;
varying vec3 viewNormal;

void main() {
  viewPosition = (modelViewMatrix * vec4(position, 1.0)).xyz;
  viewNormal = normalMatrix * normal;
  gl_Position = projectionMatrix * vec4(viewPosition, 1.0);
}`;

// three.js gives its lights in view space. Their colours include the intensity.
const fragmentShader = (rimlight) => `
#include <common>
#include <lights_pars_begin>
${rimlight}

uniform vec3 albedo;
uniform float smoothness;
varying vec3 viewPosition;
varying vec3 viewNormal;

vec3 shade(vec3 toLight, vec3 color, float attenuation) {
  RlCel material = rl_default_cel();
  material.smoothness = smoothness;
  vec3 normal = rl_safe_normalize(viewNormal);
  vec3 view = isOrthographic ? vec3(0.0, 0.0, 1.0) : rl_safe_normalize(-viewPosition);
  return rl_shade_cel(normal, toLight, view, color, attenuation, 1.0, material);
}

void main() {
  vec3 light = ambientLightColor;
  #if NUM_DIR_LIGHTS > 0
  for (int i = 0; i < NUM_DIR_LIGHTS; i++) {
    light += shade(directionalLights[i].direction, directionalLights[i].color, 1.0);
  }
  #endif
  #if NUM_POINT_LIGHTS > 0
  for (int i = 0; i < NUM_POINT_LIGHTS; i++) {
    PointLight lamp = pointLights[i];
    vec3 offset = lamp.position - viewPosition;
    float falloff = rl_attenuation_threejs(length(offset), lamp.distance, lamp.decay);
    light += shade(rl_safe_normalize(offset), lamp.color, falloff);
  }
  #endif
  #if NUM_SPOT_LIGHTS > 0
  for (int i = 0; i < NUM_SPOT_LIGHTS; i++) {
    SpotLight spot = spotLights[i];
    vec3 offset = spot.position - viewPosition;
    vec3 toLight = rl_safe_normalize(offset);
    float falloff = rl_attenuation_threejs(length(offset), spot.distance, spot.decay);
    float cone = rl_spot_threejs(dot(toLight, spot.direction), spot.penumbraCos, spot.coneCos);
    light += shade(toLight, spot.color, falloff * cone);
  }
  #endif
  // three.js's own materials divide by pi too, so a light is as bright here as on them.
  gl_FragColor = vec4(albedo * light * RECIPROCAL_PI, 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`;

/**
 * A cel-shaded material under the scene's ambient, directional, point and spot lights.
 *
 * @param {string} rimlight The text of rimlight.glsl.
 * @param {THREE.Color} albedo
 * @param {number} smoothness In [0, 1].
 * @returns {THREE.ShaderMaterial}
 */
export function celMaterial(rimlight, albedo, smoothness) {
  const own = { albedo: { value: albedo }, smoothness: { value: smoothness } };
  return new THREE.ShaderMaterial({
    lights: true,
    uniforms: THREE.UniformsUtils.merge([THREE.UniformsLib.lights, own]),
    vertexShader,
    fragmentShader: fragmentShader(rimlight),
  });
}
