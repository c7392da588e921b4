-- An invented ferry company. The specs only read `ferries`, and write to `workshop` and to databases of their own.
CREATE DATABASE ferries;
USE ferries;

CREATE TABLE ports (
  id INT PRIMARY KEY AUTO_INCREMENT,
  code CHAR(3) NOT NULL UNIQUE,
  name VARCHAR(60) NOT NULL,
  berths TINYINT NOT NULL
);
INSERT INTO ports (code, name, berths) VALUES
  ('ALD', 'Aldervik', 4), ('BRS', 'Brisholm', 2), ('CRN', 'Cairn Point', 1),
  ('DUN', 'Dunmarrow', 3), ('ESK', 'Eskerness', 2), ('FAR', 'Farrow Quay', 5);

CREATE TABLE vessels (
  id INT PRIMARY KEY AUTO_INCREMENT,
  name VARCHAR(80) NOT NULL,
  built SMALLINT NOT NULL,
  passengers INT NOT NULL,
  cars INT NOT NULL DEFAULT 0,
  status ENUM('active', 'refit', 'retired') NOT NULL DEFAULT 'active',
  home_port INT NOT NULL,
  CONSTRAINT vessel_port FOREIGN KEY (home_port) REFERENCES ports (id)
);
INSERT INTO vessels (name, built, passengers, cars, status, home_port) VALUES
  ('Northern Tern', 2009, 420, 64, 'active', 1), ('Grey Seal', 1998, 250, 38, 'refit', 2),
  ('Kittiwake', 2017, 180, 22, 'active', 4), ('Kittiwake II', 2021, 210, 26, 'active', 4),
  ('Lady Morwen', 1984, 310, 45, 'retired', 6), ('Puffin Express', 2019, 96, 0, 'active', 3),
  ('Sea Aster', 2012, 540, 88, 'active', 6), ('Storm Petrel', 2003, 365, 52, 'refit', 5);

CREATE TABLE bookings (
  id INT PRIMARY KEY AUTO_INCREMENT,
  reference CHAR(7) NOT NULL UNIQUE,
  passenger VARCHAR(80) NOT NULL,
  vessel_id INT NOT NULL,
  sails_on DATE NOT NULL,
  fare DECIMAL(7, 2) NOT NULL,
  CONSTRAINT booking_vessel FOREIGN KEY (vessel_id) REFERENCES vessels (id)
);
INSERT INTO bookings (reference, passenger, vessel_id, sails_on, fare)
SELECT CONCAT('BK-', 1000 + seq),
  CONCAT(ELT(1 + seq % 7, 'Anouk', 'Bram', 'Celia', 'Dmitri', 'Elin', 'Farid', 'Greer'), ' ',
    ELT(1 + seq % 9, 'Aalto', 'Brennan', 'Castell', 'Dufour', 'Ekdahl', 'Finch', 'Gowrie', 'Haldane', 'Imrie')),
  ELT(1 + seq % 5, 1, 3, 4, 6, 7), '2024-05-01' + INTERVAL seq DAY, 12.5 + (seq * 7) % 61
FROM seq_1_to_58;

CREATE TABLE crew (
  id INT PRIMARY KEY AUTO_INCREMENT,
  full_name VARCHAR(80) NOT NULL,
  role VARCHAR(30) NOT NULL,
  hired DATE NOT NULL
);
INSERT INTO crew (full_name, role, hired) VALUES
  ('Ingrid Solheim', 'master', '2011-03-14'), ('Tomas Reyne', 'engineer', '2015-09-01'),
  ('Maeve Corrigan', 'deckhand', '2020-06-22'), ('Yusuf Adair', 'master', '2008-11-03'),
  ('Petra Lindqvist', 'purser', '2018-02-12'), ('Callum Voss', 'deckhand', '2022-04-04'),
  ('Noemi Barre', 'engineer', '2019-10-28');

CREATE VIEW active_vessels AS SELECT name, passengers FROM vessels WHERE status = 'active';

CREATE DATABASE workshop;
CREATE TABLE workshop.parts (
  id INT PRIMARY KEY AUTO_INCREMENT,
  name VARCHAR(80) NOT NULL,
  quantity INT NOT NULL DEFAULT 0,
  shelf VARCHAR(10) NULL
);
INSERT INTO workshop.parts (name, quantity, shelf) VALUES
  ('Fuel filter', 14, 'A1'), ('Mooring line', 6, 'C4'), ('Bilge pump', 2, 'B2');

CREATE USER dba@localhost IDENTIFIED BY 'slack-tide-42';
GRANT ALL ON *.* TO dba@localhost WITH GRANT OPTION;
CREATE USER clerk@localhost IDENTIFIED BY 'gangway-open-7';
GRANT SELECT ON ferries.* TO clerk@localhost;
