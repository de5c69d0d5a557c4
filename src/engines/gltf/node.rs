//! Where each node is in the world.

use super::Error;
use super::json::Root;
use super::values::{Numbers, objects};
use glam::{DAffine3, DMat4, DQuat, DVec4};
use std::vec::Vec;
use std::{format, vec};

/// The nodes of a file, which form trees.
pub struct Nodes<'a> {
    root: &'a Root,
    parents: Vec<Option<usize>>,
    /// Whether the file's scene names each node.
    named: Vec<bool>,
    /// Each node's pose, once it has been worked out.
    poses: Vec<Option<Pose>>,
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub to_world: DAffine3,
    pub is_in_scene: bool,
}

impl Pose {
    /// What is above a root.
    const NOWHERE: Self = Self { to_world: DAffine3::IDENTITY, is_in_scene: false };
}

impl<'a> Nodes<'a> {
    pub fn read(root: &'a Root) -> Result<Self, Error> {
        let count = root.items("nodes")?.len();
        let mut parents = vec![None; count];
        for index in 0..count {
            for child in root.items(&format!("nodes[{index}].children"))? {
                let child = root.index(&child, count, "nodes")?;
                if let Some(other) = parents[child].replace(index).filter(|&other| other != index) {
                    return Err(Error::new(format!(
                        "`nodes[{child}]` has two parents, the nodes {other} and {index}"
                    )));
                }
            }
        }

        let scenes = root.items("scenes")?.len();
        let chosen = if root.has("scene")? { root.index("scene", scenes, "scenes")? } else { 0 };
        // A file with no scenes is taken whole.
        let mut named = vec![scenes == 0; count];
        for node in root.items(&format!("scenes[{chosen}].nodes"))? {
            named[root.index(&node, count, "nodes")?] = true;
        }
        Ok(Self { root, parents, named, poses: vec![None; count] })
    }

    /// A node's pose. It loops, since a chain of bones may be deeper than the stack.
    pub fn pose(&mut self, node: usize) -> Result<Pose, Error> {
        let (mut chain, mut above) = (Vec::new(), Some(node));
        while let Some(index) = above.filter(|&index| self.poses[index].is_none()) {
            if chain.len() == self.parents.len() {
                return Err(Error::new(format!("`nodes[{index}]` is its own ancestor")));
            }
            chain.push(index);
            above = self.parents[index];
        }
        let mut pose = above.and_then(|index| self.poses[index]).unwrap_or(Pose::NOWHERE);
        for index in chain.into_iter().rev() {
            pose.to_world *= to_parent(self.root, &format!("nodes[{index}]"))?;
            pose.is_in_scene |= self.named[index];
            self.poses[index] = Some(pose);
        }
        Ok(pose)
    }
}

objects! {
    struct Transform {
        rotation: Numbers<4>,
        scale: Numbers<3>,
        translation: Numbers<3>,
    }
}

fn to_parent(root: &Root, node: &str) -> Result<DAffine3, Error> {
    if let Numbers(Some(matrix)) = root.read(&format!("{node}.matrix"))? {
        return Ok(DAffine3::from_mat4(DMat4::from_cols_array(&matrix)));
    }
    let Transform { rotation, scale, translation, .. } = root.read(node)?;
    let Some(rotation) = rotation.0.map_or(DVec4::W, DVec4::from).try_normalize() else {
        return Err(root.wrong(&format!("{node}.rotation"), "a unit quaternion"));
    };
    Ok(DAffine3::from_scale_rotation_translation(
        scale.0.unwrap_or([1.0; 3]).into(),
        DQuat::from_vec4(rotation),
        translation.0.unwrap_or([0.0; 3]).into(),
    ))
}
