"""Help, menus, settings and statistics: pure windows that send the machine only outcomes."""
