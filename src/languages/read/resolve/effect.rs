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

/// A built-in that has a side effect, or whose result only the GPU knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effectful {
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
    Opaque(&'static str, Returns),
    /// It calls other shaders, which change its payload.
    Trace,
}

/// The type of the result of an [`Effectful::Opaque`] built-in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Returns {
    Nothing,
    /// A value of its first argument's type.
    Same,
    Number(Scalar, usize),
}

const BOOL: Returns = Returns::Number(Scalar::Bool, 1);
const UINT: Returns = Returns::Number(Scalar::U32, 1);

/// Each row has prefixes and suffixes, and stands for every name that joins one of each. `-` is empty.
const NAMES: &[(&str, &str, Effectful)] = &[
    ("- workgroup storage texture subgroup", "Barrier", Effectful::Barrier),
    ("- threadgroup_ simdgroup_", "barrier", Effectful::Barrier),
    (
        "memoryBarrier groupMemoryBarrier subgroupMemoryBarrier",
        "- Shared Buffer Image AtomicCounter",
        Effectful::Barrier,
    ),
    (
        "GroupMemoryBarrier DeviceMemoryBarrier AllMemoryBarrier",
        "- WithGroupSync",
        Effectful::Barrier,
    ),
    ("begin end", "InvocationInterlockARB", Effectful::Barrier),
    ("workgroupUniformLoad", "-", Effectful::UniformLoad),
    ("atomic", "Add Sub Min Max And Or Xor Exchange CompSwap Load Store", Effectful::Atomic),
    ("atomicCounter", "- Increment Decrement Add", Effectful::Atomic),
    ("atomic_", "load_explicit store_explicit exchange_explicit", Effectful::Atomic),
    (
        "atomic_fetch_",
        "add_explicit sub_explicit min_explicit max_explicit and_explicit or_explicit xor_explicit",
        Effectful::Atomic,
    ),
    ("Interlocked", "Add Min Max And Or Xor Exchange", Effectful::AtomicInto(2)),
    ("Interlocked", "CompareExchange CompareStore", Effectful::AtomicInto(3)),
    (
        "imageAtomic textureAtomic",
        "Add Min Max And Or Xor Exchange CompSwap",
        Effectful::TexelAtomic,
    ),
    (
        "atomicCompareExchangeWeak atomic_compare_exchange_weak_explicit",
        "-",
        Effectful::CompareExchange,
    ),
    ("imageStore textureStore tex1Dstore tex2Dstore tex3Dstore", "-", Effectful::StoreTexel),
    ("Emit EmitStream", "Vertex", Effectful::EmitVertex),
    ("nonuniformEXT NonUniformResourceIndex", "-", Effectful::Identity),
    (
        "subgroup subgroupInclusive subgroupExclusive subgroupClustered WaveActive WavePrefix",
        "Add Mul Min Max And Or Xor Sum Product BitAnd BitOr BitXor",
        Effectful::Opaque("subgroup", Returns::Same),
    ),
    (
        "subgroup subgroupQuad quad",
        "Broadcast BroadcastFirst Shuffle ShuffleXor ShuffleUp ShuffleDown SwapHorizontal \
            SwapVertical SwapDiagonal SwapX SwapY",
        Effectful::Opaque("subgroup", Returns::Same),
    ),
    (
        "WaveRead QuadRead",
        "LaneAt LaneFirst AcrossX AcrossY AcrossDiagonal",
        Effectful::Opaque("subgroup", Returns::Same),
    ),
    (
        "simd_ quad_ simd_prefix_inclusive_ simd_prefix_exclusive_",
        "sum product min max and or xor broadcast broadcast_first shuffle shuffle_up shuffle_down shuffle_xor",
        Effectful::Opaque("subgroup", Returns::Same),
    ),
    (
        "subgroup",
        "Elect All Any AllEqual InverseBallot BallotBitExtract",
        Effectful::Opaque("subgroup", BOOL),
    ),
    (
        "Wave",
        "IsFirstLane ActiveAnyTrue ActiveAllTrue ActiveAllEqual",
        Effectful::Opaque("subgroup", BOOL),
    ),
    ("simd_ quad_", "all any is_first", Effectful::Opaque("subgroup", BOOL)),
    (
        "subgroup WaveActive",
        "Ballot",
        Effectful::Opaque("subgroup", Returns::Number(Scalar::U32, 4)),
    ),
    (
        "subgroupBallot WaveActive WavePrefix",
        "BitCount InclusiveBitCount ExclusiveBitCount FindLSB FindMSB CountBits",
        Effectful::Opaque("subgroup", UINT),
    ),
    (
        "interpolateAt EvaluateAttribute",
        "Centroid Sample Offset AtSample Snapped",
        Effectful::Opaque("interpolated", Returns::Same),
    ),
    ("emit_subparticle", "-", Effectful::Opaque("emitted", BOOL)),
    ("is_function_constant_defined", "-", Effectful::Opaque("is_defined", BOOL)),
    ("is_null_texture", "-", Effectful::Opaque("is_null", BOOL)),
    ("texture_sdf", "-", Effectful::Opaque("sdf", Returns::Number(Scalar::F32, 1))),
    ("texture_sdf_normal", "-", Effectful::Opaque("sdf_normal", Returns::Same)),
    ("sdf_to_screen_uv", "-", Effectful::Opaque("screen_uv", Returns::Same)),
    ("screen_uv_to_sdf", "-", Effectful::Opaque("sdf_position", Returns::Same)),
    ("CheckAccessFullyMapped", "-", Effectful::Opaque("is_resident", BOOL)),
    ("End EndStream", "Primitive", Effectful::Opaque("primitive", Returns::Nothing)),
    (
        "SetMeshOutputCounts SetMeshOutputsEXT DispatchMesh EmitMeshTasksEXT",
        "-",
        Effectful::Opaque("mesh", Returns::Nothing),
    ),
    ("TraceRay CallShader traceRayEXT traceRayMotionNV executeCallableEXT", "-", Effectful::Trace),
    ("ReportHit reportIntersectionEXT rayQueryProceedEXT", "-", Effectful::Opaque("ray", BOOL)),
    ("IgnoreHit AcceptHitAndEndSearch", "-", Effectful::Opaque("ray", Returns::Nothing)),
    (
        "rayQuery",
        "InitializeEXT TerminateEXT ConfirmIntersectionEXT",
        Effectful::Opaque("ray", Returns::Nothing),
    ),
    ("rayQueryGetIntersection", "TypeEXT", Effectful::Opaque("hit_type", UINT)),
    (
        "rayQueryGetIntersection",
        "TEXT",
        Effectful::Opaque("hit_distance", Returns::Number(Scalar::F32, 1)),
    ),
    (
        "rayQueryGetIntersection",
        "BarycentricsEXT",
        Effectful::Opaque("barycentrics", Returns::Number(Scalar::F32, 2)),
    ),
    (
        "rayQueryGetIntersection",
        "InstanceCustomIndexEXT InstanceIdEXT GeometryIndexEXT PrimitiveIndexEXT",
        Effectful::Opaque("hit_index", Returns::Number(Scalar::I32, 1)),
    ),
];

impl Effectful {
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
    pub(super) fn mark_unportable(&mut self, what: &str) {
        let error = self.error(format!("{what}, which is not ported"));
        self.module.unportable.get_or_insert(error);
    }

    pub(super) fn note_store(&mut self) {
        self.mark_unportable("this stores to memory that invocations share");
        (self.module.stores, self.frame.has_effects) = (true, true);
    }

    fn effect(&mut self, effect: Effect, ty: Ty, operands: Vec<Term>) -> Term {
        match effect {
            Effect::Store | Effect::Change => self.note_store(),
            Effect::EmitVertex => self.module.stores = true,
            Effect::Opaque(_) => {
                self.mark_unportable("this needs the GPU, its driver or the engine")
            }
            Effect::Barrier => {}
        }
        self.mark_unportable("this works together with other invocations or stages");
        self.frame.has_effects = true;
        let operands = operands.into_iter().map(|own| self.materialized(own)).collect();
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

    pub(super) fn effectful(
        &mut self,
        name: &str,
        what: Effectful,
        mut values: Vec<Term>,
    ) -> Result<Term> {
        let first = values.first().map(|own| own.ty.clone());
        match (what, first, values.len()) {
            (Effectful::Barrier, ..) => self.perform(Effect::Barrier, Vec::new()),
            (Effectful::EmitVertex, ..) => self.perform(Effect::EmitVertex, Vec::new()),
            (Effectful::Identity, _, 1) => Ok(values.remove(0)),
            (Effectful::UniformLoad, _, 1) => {
                self.perform(Effect::Barrier, Vec::new())?;
                let value = self.saved("loaded", values.remove(0).expr.into())?;
                self.perform(Effect::Barrier, Vec::new()).map(|_| value)
            }
            (Effectful::Atomic, _, 1..) => self.atomic(values.remove(0), values),
            (Effectful::AtomicInto(number), _, 2..) => {
                let into = (values.len() > number).then(|| values.remove(number));
                let old = self.atomic(values.remove(0), values)?;
                into.map_or(Ok(()), |into| self.assign(None, into, old)).map(|()| self.void())
            }
            (Effectful::TexelAtomic, Some(Ty::Texture(format)), 2..) => {
                self.perform(Effect::Change, values)?;
                Ok(self.opaque("atomic", Ty::Number(format.scalar, 1), Vec::new()))
            }
            (Effectful::CompareExchange, _, 3..) => self.compare_exchange(values),
            (Effectful::StoreTexel, Some(Ty::Texture(_)), 3..) => {
                values[1..].rotate_right(1);
                self.perform(Effect::Store, values)
            }
            (Effectful::Opaque(name, Returns::Nothing), ..) => {
                self.perform(Effect::Opaque(name), values)
            }
            (Effectful::Opaque(name, Returns::Same), Some(ty), _) => {
                Ok(self.opaque(name, ty, values))
            }
            (Effectful::Opaque(name, Returns::Number(scalar, len)), ..) => {
                Ok(self.opaque(name, Ty::Number(scalar, len), values))
            }
            (Effectful::Trace, _, 1..) => self.trace(values),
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
