//! The words that a name may not be: keywords, types, and the built-ins that printed code calls.

use super::Language;

const EVERYWHERE: &str = "abs asm bool break case cast clamp class const continue cross default \
    discard do dot else enum exp2 extern external false floor for fract fwidth goto if inline \
    log2 main max min mix namespace public return saturate sin sizeof sqrt static struct switch \
    template this true typedef union using volatile while";

const WGSL: &str = "abstract active alias alignas alignof array as async atomic attribute auto \
    await become catch coherent common compile concept continuing crate debugger delete \
    diagnostic do enable explicit export extends f16 f32 fallthrough filter final finally fn \
    friend from get highp i32 impl import instanceof interface layout let loop lowp macro match \
    mediump meta mod module move mut mutable new nil noinline null of operator override package \
    partition pass patch precise precision priv protected ptr pub readonly ref register require \
    requires resource restrict sampler select self set shared smooth snorm std super target \
    throw trait try type typeof u32 unless unorm unsafe use var varying vec2 vec2f vec3 vec3f \
    vec4 vec4f virtual wgsl where with writeonly yield";

const GLSL: &str = "active attribute buffer centroid coherent common double filter fixed flat \
    float half highp in inout input int interface invariant inversesqrt layout long lowp mat2 \
    mat3 mat4 mediump noinline noperspective out output packed partition patch precise precision \
    readonly resource restrict sample shared short smooth subroutine superp uint uniform \
    unsigned varying vec2 vec3 vec4 void writeonly";

const HLSL: &str = "auto catch cbuffer centroid char compile delete double dword explicit export \
    float float2 float3 float4 frac friend groupshared half in inout int interface lerp line \
    linear long matrix mutable new nointerpolation noperspective operator out pass point precise \
    private protected register rsqrt sample sampler shared short signed snorm string technique \
    texture throw triangle try typename uint uniform unorm unsigned vector virtual void";

const METAL: &str = "and auto catch char constant delete device double explicit export float \
    float2 float3 float4 fragment friend half int kernel long mutable new not operator or private \
    protected register rsqrt sampler short signed thread threadgroup throw try typename uint \
    unsigned vertex virtual void xor";

pub(super) fn is_reserved(language: Language, name: &str) -> bool {
    let own = match language {
        Language::Wgsl => WGSL,
        Language::Glsl | Language::Godot => GLSL,
        Language::Hlsl => HLSL,
        Language::Metal => METAL,
    };
    [EVERYWHERE, own].iter().any(|words| words.split_ascii_whitespace().any(|word| word == name))
}
