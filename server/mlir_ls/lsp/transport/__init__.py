"""Messages in and out. Only this package uses pygls's private names."""
