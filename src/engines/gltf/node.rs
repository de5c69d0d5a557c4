//! Where each node is in the world.

use super::Error;
use super::json::{Field, Root};
use glam::{DAffine3, DMat4, DQuat, DVec4};
use std::vec;
use std::vec::Vec;

/// The nodes of a file, which form trees.
pub struct Nodes<'a> {
    pub all: Vec<Field<'a>>,
    parents: Vec<Option<usize>>,
    /// Whether the file's scene names each node.
    named: Vec<bool>,
    /// Each node's place, once it has been worked out.
    places: Vec<Option<Place>>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub to_world: DAffine3,
    pub is_in_scene: bool,
}

impl Place {
    /// What is above a root.
    const NOWHERE: Self = Self { to_world: DAffine3::IDENTITY, is_in_scene: false };
}

impl<'a> Nodes<'a> {
    pub fn read(root: &'a Root) -> Result<Self, Error> {
        let all: Vec<Field> = root.get("nodes")?.items()?.collect();
        let mut parents = vec![None; all.len()];
        for (index, node) in all.iter().enumerate() {
            for child in node.get("children")?.items()? {
                let child = child.index(all.len(), "nodes")?;
                if let Some(other) = parents[child].replace(index).filter(|&other| other != index) {
                    let cause = format_args!("has two parents, the nodes {other} and {index}");
                    return Err(all[child].error(cause));
                }
            }
        }

        let (scenes, chosen) = (root.get("scenes")?, root.get("scene")?);
        let mut scenes = scenes.items()?;
        let chosen = if chosen.is_there() { chosen.index(scenes.len(), "scenes")? } else { 0 };
        // A file with no scenes is taken whole.
        let mut named = vec![scenes.len() == 0; all.len()];
        if let Some(scene) = scenes.nth(chosen) {
            for node in scene.get("nodes")?.items()? {
                named[node.index(all.len(), "nodes")?] = true;
            }
        }
        Ok(Self { places: vec![None; all.len()], all, parents, named })
    }

    /// A node's place. It loops, since a chain of bones may be deeper than the stack.
    pub fn place(&mut self, node: usize) -> Result<Place, Error> {
        let (mut chain, mut above) = (Vec::new(), Some(node));
        while let Some(index) = above.filter(|&index| self.places[index].is_none()) {
            if chain.len() == self.all.len() {
                return Err(self.all[index].error("is its own ancestor"));
            }
            chain.push(index);
            above = self.parents[index];
        }
        let mut place = above.and_then(|index| self.places[index]).unwrap_or(Place::NOWHERE);
        for index in chain.into_iter().rev() {
            place.to_world *= to_parent(&self.all[index])?;
            place.is_in_scene |= self.named[index];
            self.places[index] = Some(place);
        }
        Ok(place)
    }
}

fn to_parent(node: &Field) -> Result<DAffine3, Error> {
    if node.get("matrix")?.is_there() {
        return Ok(DAffine3::from_mat4(DMat4::from_cols_array(
            &node.numbers("matrix", [0.0; 16])?,
        )));
    }
    let rotation = DVec4::from(node.numbers("rotation", [0.0, 0.0, 0.0, 1.0])?);
    let Some(rotation) = rotation.try_normalize() else {
        return Err(node.get("rotation")?.wrong("a unit quaternion"));
    };
    Ok(DAffine3::from_scale_rotation_translation(
        node.numbers("scale", [1.0; 3])?.into(),
        DQuat::from_vec4(rotation),
        node.numbers("translation", [0.0; 3])?.into(),
    ))
}
