"""Forms, completion and the reference, made from the verbs' declarations."""
