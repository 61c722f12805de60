"""A tree at a step turned into shapes, and the painter of shapes. Internal."""
