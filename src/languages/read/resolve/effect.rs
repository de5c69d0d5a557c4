//! The built-ins that reach beyond one invocation: barriers, atomics, stores, subgroups and rays.

use super::Resolver;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Action, Builtin, Effect, Kind, Scalar, Ty};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Definition, Name, Storage};
use std::format;
use std::vec::Vec;

/// What such a built-in does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outward {
    Barrier,
    /// WGSL's load between two barriers.
    UniformLoad,
    /// It changes its first argument, and gives what that held.
    Atomic,
    /// The same, but it writes that to its argument of this number, if it has one.
    AtomicInto(usize),
    /// The same on a texel, whose coordinates follow the texture.
    TexelAtomic,
    /// WGSL's and Metal's, which may fail.
    CompareExchange,
    /// It takes a texture and coordinates, and last a value.
    StoreTexel,
    EmitVertex,
    /// It gives its argument, which it only marks.
    Identity,
    /// It gives what only the GPU knows, as a parameter of this name.
    Opaque(&'static str, Gives),
    /// It calls other shaders, which change its payload.
    Trace,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gives {
    Nothing,
    /// A value of its first argument's type.
    Same,
    Number(Scalar, usize),
}

const BOOL: Gives = Gives::Number(Scalar::Bool, 1);
const UINT: Gives = Gives::Number(Scalar::U32, 1);

/// Names that are one of some beginnings and then one of some endings, of which `-` is the empty one.
const NAMES: &[(&str, &str, Outward)] = &[
    ("- workgroup storage texture subgroup", "Barrier", Outward::Barrier),
    ("- threadgroup_ simdgroup_", "barrier", Outward::Barrier),
    (
        "memoryBarrier groupMemoryBarrier subgroupMemoryBarrier",
        "- Shared Buffer Image AtomicCounter",
        Outward::Barrier,
    ),
    (
        "GroupMemoryBarrier DeviceMemoryBarrier AllMemoryBarrier",
        "- WithGroupSync",
        Outward::Barrier,
    ),
    ("begin end", "InvocationInterlockARB", Outward::Barrier),
    ("workgroupUniformLoad", "-", Outward::UniformLoad),
    ("atomic", "Add Sub Min Max And Or Xor Exchange CompSwap Load Store", Outward::Atomic),
    ("atomicCounter", "- Increment Decrement Add", Outward::Atomic),
    ("atomic_", "load_explicit store_explicit exchange_explicit", Outward::Atomic),
    (
        "atomic_fetch_",
        "add_explicit sub_explicit min_explicit max_explicit and_explicit or_explicit xor_explicit",
        Outward::Atomic,
    ),
    ("Interlocked", "Add Min Max And Or Xor Exchange", Outward::AtomicInto(2)),
    ("Interlocked", "CompareExchange CompareStore", Outward::AtomicInto(3)),
    ("imageAtomic textureAtomic", "Add Min Max And Or Xor Exchange CompSwap", Outward::TexelAtomic),
    (
        "atomicCompareExchangeWeak atomic_compare_exchange_weak_explicit",
        "-",
        Outward::CompareExchange,
    ),
    ("imageStore textureStore tex1Dstore tex2Dstore tex3Dstore", "-", Outward::StoreTexel),
    ("Emit EmitStream", "Vertex", Outward::EmitVertex),
    ("nonuniformEXT NonUniformResourceIndex", "-", Outward::Identity),
    (
        "subgroup subgroupInclusive subgroupExclusive subgroupClustered WaveActive WavePrefix",
        "Add Mul Min Max And Or Xor Sum Product BitAnd BitOr BitXor",
        Outward::Opaque("subgroup", Gives::Same),
    ),
    (
        "subgroup subgroupQuad quad",
        "Broadcast BroadcastFirst Shuffle ShuffleXor ShuffleUp ShuffleDown SwapHorizontal \
            SwapVertical SwapDiagonal SwapX SwapY",
        Outward::Opaque("subgroup", Gives::Same),
    ),
    (
        "WaveRead QuadRead",
        "LaneAt LaneFirst AcrossX AcrossY AcrossDiagonal",
        Outward::Opaque("subgroup", Gives::Same),
    ),
    (
        "simd_ quad_ simd_prefix_inclusive_ simd_prefix_exclusive_",
        "sum product min max and or xor broadcast broadcast_first shuffle shuffle_up shuffle_down shuffle_xor",
        Outward::Opaque("subgroup", Gives::Same),
    ),
    (
        "subgroup",
        "Elect All Any AllEqual InverseBallot BallotBitExtract",
        Outward::Opaque("subgroup", BOOL),
    ),
    (
        "Wave",
        "IsFirstLane ActiveAnyTrue ActiveAllTrue ActiveAllEqual",
        Outward::Opaque("subgroup", BOOL),
    ),
    ("simd_ quad_", "all any is_first", Outward::Opaque("subgroup", BOOL)),
    ("subgroup WaveActive", "Ballot", Outward::Opaque("subgroup", Gives::Number(Scalar::U32, 4))),
    (
        "subgroupBallot WaveActive WavePrefix",
        "BitCount InclusiveBitCount ExclusiveBitCount FindLSB FindMSB CountBits",
        Outward::Opaque("subgroup", UINT),
    ),
    (
        "interpolateAt EvaluateAttribute",
        "Centroid Sample Offset AtSample Snapped",
        Outward::Opaque("interpolated", Gives::Same),
    ),
    ("emit_subparticle", "-", Outward::Opaque("emitted", BOOL)),
    ("is_function_constant_defined", "-", Outward::Opaque("is_defined", BOOL)),
    ("is_null_texture", "-", Outward::Opaque("is_null", BOOL)),
    ("texture_sdf", "-", Outward::Opaque("sdf", Gives::Number(Scalar::F32, 1))),
    ("texture_sdf_normal", "-", Outward::Opaque("sdf_normal", Gives::Same)),
    ("sdf_to_screen_uv", "-", Outward::Opaque("screen_uv", Gives::Same)),
    ("screen_uv_to_sdf", "-", Outward::Opaque("sdf_position", Gives::Same)),
    ("CheckAccessFullyMapped", "-", Outward::Opaque("is_resident", BOOL)),
    ("End EndStream", "Primitive", Outward::Opaque("primitive", Gives::Nothing)),
    (
        "SetMeshOutputCounts SetMeshOutputsEXT DispatchMesh EmitMeshTasksEXT",
        "-",
        Outward::Opaque("mesh", Gives::Nothing),
    ),
    ("TraceRay CallShader traceRayEXT traceRayMotionNV executeCallableEXT", "-", Outward::Trace),
    ("ReportHit reportIntersectionEXT rayQueryProceedEXT", "-", Outward::Opaque("ray", BOOL)),
    ("IgnoreHit AcceptHitAndEndSearch", "-", Outward::Opaque("ray", Gives::Nothing)),
    (
        "rayQuery",
        "InitializeEXT TerminateEXT ConfirmIntersectionEXT",
        Outward::Opaque("ray", Gives::Nothing),
    ),
    ("rayQueryGetIntersection", "TypeEXT", Outward::Opaque("hit_type", UINT)),
    (
        "rayQueryGetIntersection",
        "TEXT",
        Outward::Opaque("hit_distance", Gives::Number(Scalar::F32, 1)),
    ),
    (
        "rayQueryGetIntersection",
        "BarycentricsEXT",
        Outward::Opaque("barycentrics", Gives::Number(Scalar::F32, 2)),
    ),
    (
        "rayQueryGetIntersection",
        "InstanceCustomIndexEXT InstanceIdEXT GeometryIndexEXT PrimitiveIndexEXT",
        Outward::Opaque("hit_index", Gives::Number(Scalar::I32, 1)),
    ),
];

impl Outward {
    /// The built-in that any language has under this name.
    pub fn named(name: &str) -> Option<Self> {
        let words = |list: &'static str| list.split(' ').map(|own| own.trim_start_matches('-'));
        let is_named = |(starts, ends, _): &&(&'static str, &'static str, Self)| {
            let mut rests = words(starts).filter_map(|start| name.strip_prefix(start));
            rests.any(|rest| words(ends).any(|end| end == rest))
        };
        NAMES.iter().find(is_named).map(|own| own.2)
    }

    /// Whether its argument of this number is a variable that it changes.
    pub fn writes(self, argument: usize) -> bool {
        match self {
            Self::Atomic | Self::UniformLoad => argument == 0,
            Self::AtomicInto(number) => argument == 0 || argument == number,
            Self::CompareExchange => argument <= 1,
            Self::Trace => true,
            _ => false,
        }
    }
}

impl Resolver<'_> {
    /// Notes the first thing for which the module cannot be ported.
    pub(super) fn bar_port(&mut self, what: &str) {
        let error = self.error(format!("{what}, which is not ported"));
        self.module.unportable.get_or_insert(error);
    }

    pub(super) fn note_store(&mut self) {
        self.bar_port("this stores to memory that invocations share");
        (self.module.stores, self.frame.has_effects) = (true, true);
    }

    fn effect(&mut self, effect: Effect, ty: Ty, operands: Vec<Term>) -> Term {
        match effect {
            Effect::Store | Effect::Change => self.note_store(),
            Effect::EmitVertex => self.module.stores = true,
            Effect::Opaque(_) => self.bar_port("this needs the GPU, its driver or the engine"),
            Effect::Barrier => {}
        }
        self.bar_port("this works together with other invocations or stages");
        self.frame.has_effects = true;
        let operands = operands.into_iter().map(|own| self.settled(own)).collect();
        self.built_in_call(Builtin::Effect(effect), ty, operands).concrete()
    }

    pub(super) fn perform(&mut self, effect: Effect, operands: Vec<Term>) -> Result<Term> {
        let effect = self.effect(effect, Ty::Void, operands);
        self.emit(Action::Evaluate(effect.expr)).map(|()| self.void())
    }

    /// A value that only the GPU knows, as a parameter of this name.
    pub(super) fn opaque(&mut self, name: &'static str, ty: Ty, operands: Vec<Term>) -> Term {
        self.effect(Effect::Opaque(name), ty, operands)
    }

    /// An atomic operation on a part of a variable or on a texel. It gives what that held.
    pub(super) fn atomic(&mut self, target: Term, mut operands: Vec<Term>) -> Result<Term> {
        let ty = target.ty.clone();
        self.shape(&target)?;
        // A vector changes as a whole, and its component is only kept for the sake of its index.
        let target: Term = match &target.kind {
            Kind::Swizzle(vector, _) | Kind::Index(vector, _)
                if matches!(vector.ty, Ty::Number(..)) =>
            {
                operands.push(target.clone());
                vector.as_ref().clone().into()
            }
            _ => target,
        };
        let target = match target.expr.kind {
            Kind::Lookup(texel) => {
                operands.extend(texel.query.operands().into_iter().map(|own| own.clone().into()));
                texel.texture.into()
            }
            _ => {
                // GLSL declares its counters as uniforms.
                if let Some(&Kind::Global(number)) = target.variable() {
                    self.module.globals[number].is_shared = true;
                }
                self.note_written(&target).map(|()| target)?
            }
        };
        operands.insert(0, target);
        self.perform(Effect::Change, operands)?;
        Ok(self.opaque("atomic", ty, Vec::new()))
    }

    pub(super) fn outward(
        &mut self,
        name: &str,
        what: Outward,
        mut values: Vec<Term>,
    ) -> Result<Term> {
        let first = values.first().map(|own| own.ty.clone());
        match (what, first, values.len()) {
            (Outward::Barrier, ..) => self.perform(Effect::Barrier, Vec::new()),
            (Outward::EmitVertex, ..) => self.perform(Effect::EmitVertex, Vec::new()),
            (Outward::Identity, _, 1) => Ok(values.remove(0)),
            (Outward::UniformLoad, _, 1) => {
                self.perform(Effect::Barrier, Vec::new())?;
                let value = self.saved("loaded", values.remove(0).expr.into())?;
                self.perform(Effect::Barrier, Vec::new()).map(|_| value)
            }
            (Outward::Atomic, _, 1..) => self.atomic(values.remove(0), values),
            (Outward::AtomicInto(number), _, 2..) => {
                let into = (values.len() > number).then(|| values.remove(number));
                let old = self.atomic(values.remove(0), values)?;
                into.map_or(Ok(()), |into| self.assign(None, into, old)).map(|()| self.void())
            }
            (Outward::TexelAtomic, Some(Ty::Texture(format)), 2..) => {
                self.perform(Effect::Change, values)?;
                Ok(self.opaque("atomic", Ty::Number(format.scalar, 1), Vec::new()))
            }
            (Outward::CompareExchange, _, 3..) => self.compare_exchange(values),
            (Outward::StoreTexel, Some(Ty::Texture(_)), 3..) => {
                values[1..].rotate_right(1);
                self.perform(Effect::Store, values)
            }
            (Outward::Opaque(name, Gives::Nothing), ..) => {
                self.perform(Effect::Opaque(name), values)
            }
            (Outward::Opaque(name, Gives::Same), Some(ty), _) => Ok(self.opaque(name, ty, values)),
            (Outward::Opaque(name, Gives::Number(scalar, len)), ..) => {
                Ok(self.opaque(name, Ty::Number(scalar, len), values))
            }
            (Outward::Trace, _, 1..) => self.trace(values),
            (_, Some(Ty::Missing(error)), _) => Err(error),
            _ => self.refuse(format!("`{name}` does not take these arguments")),
        }
    }

    /// WGSL returns the old value and whether it was replaced. Metal writes the first to its second argument.
    fn compare_exchange(&mut self, mut values: Vec<Term>) -> Result<Term> {
        let expected = values[1].expr.clone().into();
        let old = self.atomic(values.remove(0), values)?;
        let exchanged = self.opaque("exchanged", Ty::BOOL, Vec::new());
        if self.language() == Language::Metal {
            return self.assign(None, expected, old).map(|()| exchanged);
        }
        Ok(self.built_in_struct("Exchange", [("old_value", old), ("exchanged", exchanged)]))
    }

    /// HLSL's payload is the last argument. GLSL's is picked by a number, so all that it declares change.
    fn trace(&mut self, mut values: Vec<Term>) -> Result<Term> {
        let payloads: Vec<Term> = if self.language() == Language::Hlsl {
            values.pop().into_iter().collect()
        } else {
            let names =
                self.frame.unit.parsed.items.iter().filter_map(|item| match &item.definition {
                    Definition::Variable(own) if own.storage == Storage::Payload => {
                        Some(item.name.clone())
                    }
                    _ => None,
                });
            self.each(names.collect::<Vec<Name>>(), |this, name| {
                this.variable(&format!("::{name}"))
            })?
        };
        self.perform(Effect::Opaque("ray"), [values, payloads.clone()].concat())?;
        self.perform(Effect::Barrier, Vec::new())?;
        for payload in payloads {
            let traced = self.opaque("payload", payload.ty.clone(), Vec::new());
            self.assign(None, payload, traced)?;
        }
        Ok(self.void())
    }
}
