//! The words that a name may not be: keywords, types, and built-in functions.

use super::Language;

/// Keywords that most of the languages share, and the built-ins that printed code calls.
const EVERYWHERE: &str = "abs asm bool break case cast clamp class const continue cross default \
    discard do dot else enum exp2 extern external false floor for fract fwidth goto if inline \
    log2 main max min mix namespace public return saturate sin sizeof sqrt static struct switch \
    template this true typedef union using volatile while";

const WGSL: &str = "abstract active alias alignas alignof array as asm_fragment async atomic \
    attribute auto await become catch co_await co_return co_yield coherent column_major common \
    compile compile_fragment concept const_assert const_cast consteval constexpr constinit \
    continuing crate debugger decltype delete demote demote_to_helper diagnostic dynamic_cast \
    enable explicit export extends f16 f32 fallthrough filter final finally fn friend from fxgroup \
    get groupshared highp i32 impl implements import instanceof interface layout let loop lowp \
    macro macro_rules match mediump meta mod module move mut mutable new nil noexcept noinline \
    nointerpolation non_coherent noncoherent noperspective null nullptr of operator override \
    package packoffset partition pass patch pixelfragment precise precision premerge priv \
    protected ptr pub readonly ref regardless register reinterpret_cast require requires resource \
    restrict sampler select self set shared smooth snorm static_assert static_cast std subroutine \
    super target thread_local throw trait try type typeid typename typeof u32 unless unorm unsafe \
    unsized use var varying virtual wgsl where with writeonly yield";

const GLSL: &str = "active atomic_uint attribute buffer centroid coherent common double filter \
    fixed flat float half highp in inout input int interface invariant inversesqrt layout long \
    lowp mediump noinline noperspective out output packed partition patch precise precision \
    readonly resource restrict sample sampler shared short smooth subroutine superp uint uniform \
    unsigned varying void writeonly";

/// With `fixed` and `real`, which Unity defines.
const HLSL: &str = "auto catch cbuffer centroid char column_major compile compile_fragment \
    const_cast delete double dword dynamic_cast explicit export fixed float frac friend fxgroup \
    globallycoherent groupshared half in inout int interface lerp line lineadj linear long matrix \
    mutable new nointerpolation noperspective operator out packoffset pass pixelfragment point \
    precise private protected real register reinterpret_cast row_major rsqrt sample sampler \
    sampler_state shared short signed snorm stateblock stateblock_state static_cast string \
    tbuffer technique texture throw triangle triangleadj try typename uint uniform unorm unsigned \
    vector vertexfragment virtual void";

const METAL: &str = "alignas alignof and and_eq auto bitand bitor catch char compl const_cast \
    constant constexpr decltype delete device double dynamic_cast explicit export float fragment \
    friend half int kernel long metal mutable new noexcept not not_eq nullptr object_data operator \
    or or_eq private protected ray_data register reinterpret_cast rsqrt sampler short signed \
    static_assert static_cast thread thread_local threadgroup throw try typeid typename uint \
    unsigned vertex virtual void xor xor_eq";

/// What the names of vector and matrix types start with, as in `half3`, `vec3f` and `mat2x4`.
const SIZED: &str = "bool bvec char dmat double dvec fixed float fvec half hvec int ivec long mat \
    real short uchar uint ushort uvec vec";

/// Built-in functions, and Godot's entry points. A variable may hide one, but a function may not.
const FUNCTIONS: &str = "acos acosh all any asin asinh atan atan2 atanh ceil clip cos cosh ddx ddy \
    degrees determinant distance dst equal exp exp10 faceforward fma fmod fog fragment frexp \
    inverse isinf isnan ldexp length light lit log log10 mad mod modf mul noise normalize not pow \
    powr process radians rcp reflect refract round select sign sincos sinh sky smoothstep start \
    step tan tanh texture transpose trunc vertex";

/// The other built-ins that a port may call, or that GLSL ES and Godot let nothing define again.
const BUILT_INS: &str = "acos acosh all any array as_type asfloat asin asinh asint asuint atan \
    atanh bias bitCount bitcast bitfieldExtract bitfieldInsert bitfieldReverse ceil copysign cos \
    cosh countOneBits countbits dFdx dFdy degrees determinant dfdx dfdy discard_fragment distance \
    dpdx dpdy equal exp extractBits f16tof32 f32tof16 faceForward faceforward findLSB findMSB \
    firstLeadingBit firstTrailingBit firstbithigh firstbitlow floatBitsToInt floatBitsToUint fma \
    frexp greaterThan greaterThanEqual insertBits intBitsToFloat inverse inverseSqrt isinf isnan \
    ldexp length lessThan lessThanEqual level log matrixCompMult mod modf normalize not notEqual \
    outerProduct pack2x16float pack2x16snorm pack2x16unorm pack4x8snorm pack4x8unorm packHalf2x16 \
    packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 popcount pow quantizeToF16 radians \
    reflect refract reverseBits reverse_bits reversebits rint round roundEven sign sinh smoothstep \
    step tan tanh texelFetch texture textureDimensions textureGather textureGrad textureLoad \
    textureLod textureProj textureSample textureSampleBias textureSampleGrad textureSampleLevel \
    textureSize transpose trunc uintBitsToFloat unpack2x16float unpack2x16snorm unpack2x16unorm \
    unpack4x8snorm unpack4x8unorm unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 \
    unpackUnorm4x8";

/// Godot's built-in values, which no function or constant may be named like.
const GODOT_VALUES: &str = "ACTIVE ALBEDO ALPHA ALPHA_ANTIALIASING_EDGE ALPHA_HASH_SCALE \
    ALPHA_SCISSOR_THRESHOLD ALPHA_TEXTURE_COORDINATE AMOUNT_RATIO ANISOTROPY ANISOTROPY_FLOW AO \
    AO_LIGHT_AFFECT ATTENUATION ATTRACTOR_FORCE AT_CUBEMAP_PASS AT_HALF_RES_PASS AT_LIGHT_PASS \
    AT_QUARTER_RES_PASS BACKLIGHT BENT_NORMAL_MAP BINORMAL BONE_INDICES BONE_WEIGHTS \
    CAMERA_DIRECTION_WORLD CAMERA_POSITION_WORLD CAMERA_VISIBLE_LAYERS CANVAS_MATRIX CLEARCOAT \
    CLEARCOAT_ROUGHNESS CLIP_SPACE_FAR COLLIDED COLLISION_DEPTH COLLISION_NORMAL COLOR CUSTOM \
    CUSTOM0 CUSTOM1 CUSTOM2 CUSTOM3 DELTA DENSITY DEPTH DIFFUSE_LIGHT E EMISSION \
    EMISSION_TRANSFORM EMITTER_VELOCITY EXPOSURE EYEDIR EYE_OFFSET FLAG_EMIT_COLOR \
    FLAG_EMIT_CUSTOM FLAG_EMIT_POSITION FLAG_EMIT_ROT_SCALE FLAG_EMIT_VELOCITY FOG FRAGCOORD \
    FRONT_FACING HALF_RES_COLOR INDEX INSTANCE_CUSTOM INSTANCE_ID INTERPOLATE_TO_END \
    INV_PROJECTION_MATRIX INV_VIEW_MATRIX IN_SHADOW_PASS IRRADIANCE IS_MULTIVIEW LIFETIME LIGHT \
    LIGHT_COLOR LIGHT_DIRECTION LIGHT_ENERGY LIGHT_IS_DIRECTIONAL LIGHT_POSITION LIGHT_VERTEX \
    MAIN_CAM_INV_VIEW_MATRIX MASS METALLIC MODELVIEW_MATRIX MODELVIEW_NORMAL_MATRIX MODEL_MATRIX \
    MODEL_NORMAL_MATRIX NODE_POSITION_VIEW NODE_POSITION_WORLD NORMAL NORMAL_MAP NORMAL_MAP_DEPTH \
    NORMAL_TEXTURE NUMBER OBJECT_POSITION OUTPUT_IS_SRGB PI POINT_COORD POINT_SIZE POSITION \
    PREMUL_ALPHA_FACTOR PROJECTION_MATRIX QUARTER_RES_COLOR RADIANCE RANDOM_SEED REGION_RECT \
    RESTART RESTART_COLOR RESTART_CUSTOM RESTART_POSITION RESTART_ROT_SCALE RESTART_VELOCITY RIM \
    RIM_TINT ROUGHNESS SCREEN_MATRIX SCREEN_PIXEL_SIZE SCREEN_UV SDF SHADOW_MODULATE \
    SHADOW_VERTEX SIZE SKY_COORDS SPECULAR SPECULAR_AMOUNT SPECULAR_LIGHT SPECULAR_SHININESS \
    SPECULAR_SHININESS_TEXTURE SSS_STRENGTH SSS_TRANSMITTANCE_BOOST SSS_TRANSMITTANCE_COLOR \
    SSS_TRANSMITTANCE_DEPTH TANGENT TAU TEXTURE TEXTURE_PIXEL_SIZE TIME TRANSFORM USERDATA1 \
    USERDATA2 USERDATA3 USERDATA4 USERDATA5 USERDATA6 UV UV2 UVW VELOCITY VERTEX VERTEX_ID VIEW \
    VIEWPORT_SIZE VIEW_INDEX VIEW_MATRIX VIEW_MONO_LEFT VIEW_RIGHT WORLD_POSITION Z_CLIP_SCALE";

/// Types and macros with capitals, and how the names of others start.
const CAPITALS: &str = "BlendState Buffer ByteAddressBuffer CompileShader ComputeShader \
    ConstantBuffer DepthStencilState DepthStencilView DomainShader FALSE GeometryShader HullShader \
    INFINITY InputPatch LineStream MAXFLOAT NAN NULL OutputPatch PixelShader PointStream \
    RasterizerState RenderTargetView Sampler SamplerComparisonState SamplerState Self \
    StructuredBuffer Technique Texture TRUE TriangleStream VertexShader";
const CAPITAL_STARTS: &str = "FLT_ HALF_ HUGE_ M_ RW Texture1 Texture2 Texture3 TextureCube";

/// Rust's keywords, and what `math::*` and the prelude bring in.
const RUST: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern f32 f64 false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self Self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield \
    abs acos asin at_least at_most atan2 ceil clamp cos cross distance dot equal exp exp2 floor \
    fract greater inverse_sqrt length less log log2 max min mix modulo mul_add normalize pow powf \
    reflect refract round saturate select sign sin smoothstep sqrt step tan \
    acosh asinh atanh cosh sinh tanh \
    choose determinant from_bits inverse to_bits to_float to_int to_uint transpose up_to \
    AnyMatrix Array BackEnd Int Int2 Int3 Int4 Integer Lookup Matrix Narrow Swizzles2 Swizzles3 \
    Swizzles4 Uint Uint2 Uint3 Uint4 Widen R V i32 u32 usize rimlight Clone Copy Default Fn PartialEq \
    AnyVector Channels Constant Decompose Err Event Field Formula Join Local Mask None Ok \
    Operand Plain Primitives Real Return Signature Some Source Value Vector Vector2 Vector4";

fn has(words: &str, name: &str) -> bool {
    words.split_ascii_whitespace().any(|word| word == name)
}

/// Whether nothing may have this name.
pub(super) fn is_reserved(language: Language, name: &str) -> bool {
    let own = match language {
        Language::Wgsl => WGSL,
        Language::Glsl | Language::Godot => GLSL,
        Language::Hlsl => HLSL,
        Language::Metal => METAL,
    };
    let is_type = name.split_once(['1', '2', '3', '4']).is_some_and(|(stem, rest)| {
        has(SIZED, stem) && rest.chars().all(|c| "x1234fhiu".contains(c))
    });
    has(EVERYWHERE, name) || has(own, name) || is_type
}

/// Whether it is reserved only as a function's name, which a variable may hide where it is not called.
pub(super) fn can_be_hidden(name: &str) -> bool {
    has("abs clamp cross dot floor frac fract lerp max min mix saturate select sin sqrt", name)
}

/// Whether a function may not have this name, though a variable may.
pub(super) fn is_function(name: &str) -> bool {
    has(FUNCTIONS, name)
}

/// Whether a built-in function has this name, beside those of [`is_function`].
pub(super) fn is_built_in(name: &str) -> bool {
    has(BUILT_INS, name)
}

pub(super) fn is_godot_value(name: &str) -> bool {
    has(GODOT_VALUES, name)
}

/// Whether it is a keyword for a kind of texture, such as `sampler2D`.
pub(super) fn is_texture_type(language: Language, name: &str) -> bool {
    let name = name.strip_prefix(['i', 'u']).filter(|_| !name.starts_with("image")).unwrap_or(name);
    let shape = ["sampler", "texture", "image"].iter().find_map(|kind| name.strip_prefix(kind));
    let is_shape = |rest: &str| {
        ["1D", "2D", "3D", "Cube", "CUBE", "Buffer"].iter().any(|shape| rest.starts_with(shape))
    };
    shape.is_some_and(is_shape) && !matches!(language, Language::Wgsl | Language::Metal)
}

/// Whether GLSL keeps every name that starts like this one. Its macros are in capitals.
pub(super) fn is_reserved_start(name: &str) -> bool {
    ["gl_", "webgl_"].iter().any(|start| name.to_ascii_lowercase().starts_with(start))
}

/// Whether some language has a type or a macro of this name, which has capitals.
pub(super) fn is_capital(name: &str) -> bool {
    has(CAPITALS, name) || CAPITAL_STARTS.split(' ').any(|start| name.starts_with(start))
}

/// Whether nothing in a `shader!` may have this name.
pub(super) fn is_rust(name: &str) -> bool {
    has(RUST, name)
}
