"""Steps put into words, in a language that is passed in. Internal."""
