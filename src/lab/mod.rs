//! Many games at once, and their statistics.
