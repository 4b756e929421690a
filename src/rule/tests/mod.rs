mod files;
mod notation;
mod states;
