-- Run once, as a superuser or a managed server's administrator, with OWNER_PASSWORD in the environment.
\getenv password OWNER_PASSWORD
CREATE ROLE changgu LOGIN CREATEROLE PASSWORD :'password';
CREATE DATABASE changgu OWNER changgu ENCODING 'UTF8' TEMPLATE template0;
REVOKE ALL ON DATABASE changgu FROM PUBLIC;
