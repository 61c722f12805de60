"""The practice page: one HTML file that marks a sheet’s answers. Its scripts only show and compare."""
