//! The checks that turn the whole scene.

use super::{Property, read, share, write};
use crate::catalog::{Error, Function, Kind, Role};
use crate::verify::kit::trial::vectors;
use crate::verify::kit::{row, unit_vector};
use glam::DQuat;
use std::format;
use std::vec::Vec;

impl Property<'_> {
    pub(super) fn rotation(self, result_turns: bool) -> Result<(), Error> {
        let Err(error) = self.turn(result_turns) else { return Ok(()) };
        // A vector whose name says nothing counts as a colour, and is not turned with the others.
        let colors = self.function.parameters().iter().filter(|own| own.role == Role::Color);
        let names: Vec<&str> =
            colors.filter(|own| own.columns.len() == 3).map(|own| own.name.as_str()).collect();
        let is_cure = |names: &&[&str]| {
            let turning = |function: Function, name: &&str| function.kind(name, Kind::Position);
            let function = &names.iter().fold(self.function.clone(), turning);
            Property { function, ..self }.turn(result_turns).is_ok()
        };
        match names.chunks(1).chain((names.len() > 1).then_some(&names[..])).find(is_cure) {
            Some(names) => Err(Error::new(format!(
                "{error}. What counts as a colour is not turned, and with `{}` turned the check \
                 passes: see `Function::role`",
                names.join("` and `")
            ))),
            None => Err(error),
        }
    }

    fn turn(self, result_turns: bool) -> Result<(), Error> {
        let vectors = vectors(self.function);
        if vectors.is_empty() {
            return Err(self.error("has no direction or position to turn: see `Function::role`"));
        }
        let claim =
            if result_turns { "does not turn with a rotation" } else { "changes under a rotation" };
        self.run((row(self.function), unit_vector(), share()), |trial, (row, axis, share)| {
            let angle = f64::from(*share) * core::f64::consts::PI;
            let rotation = DQuat::from_axis_angle(axis.as_dvec3().normalize(), angle);
            let mut turned = row.clone();
            for columns in &vectors {
                write(&mut turned, columns, rotation * read(row, columns));
            }
            let before = trial.reading(row)?;
            let expected = if result_turns { before.turned(rotation) } else { before };
            trial.agrees(&expected, &turned, claim)
        })
    }
}
