"""What upstream wrote in C++: a module for each dialect, named after it and loaded on its first use."""

from .. import api as api  # It must see each of these modules being imported, whoever imports it.
